// Serves a folder until interrupted.
import { serve } from "./server.ts";

const [folder, port] = process.argv.slice(2);
try {
  const { url } = await serve(folder, Number(port));
  console.log(`Plinth is running at ${url}`);
} catch (error) {
  console.error(`Cannot serve on port ${port}: ${(error as Error).message}\nChoose another with: make run PORT=8081`);
  process.exit(1);
}
