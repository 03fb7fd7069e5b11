export async function readFile(url, encoding) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} is not served: add it to DATA in bundle.ts`);
  const content = Buffer.from(await response.arrayBuffer());
  return encoding ? content.toString(encoding) : content;
}
