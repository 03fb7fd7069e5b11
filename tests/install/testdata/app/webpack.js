import webpack from "webpack";

webpack({ mode: "production", entry: "./main.js", output: { path: process.argv[2] } }, (error, stats) => {
  if (error) throw error;
  // The one warning that a user may see is about the binary's size.
  const faults = [...stats.compilation.errors, ...stats.compilation.warnings];
  const unexpected = faults.filter(({ name }) => !/SizeLimit|NoAsyncChunks/.test(name));
  if (unexpected.length > 0) throw new AggregateError(unexpected);
});
