// Package kernel evaluates expressions over columns of numbers.
//
// Write an expression with [Field] and [Arg], encode it with [Expr.Code] or
// [Stores], and [Compile] it. What the [Program] can do depends on its [Form]:
//
//   - a kernel writes fields: [Program.Check], then [Program.Run];
//   - a condition filters rows: [Program.Select] and [Program.Count];
//   - a number is folded over rows: [Program.Reduce].
//
// # Precision
//
// Arithmetic among f32 fields and arguments is in f32. Arithmetic that involves
// an integer or f64 field, or only arguments, is in f64. Comparisons are exact:
// they answer as if both sides were first widened to f64. Min and max return NaN
// if either side is NaN, and order -0 before +0. Every build gives the same bits,
// except for the sign and payload of a NaN.
//
// # How a program runs
//
// Rows are taken in chunks that fit the first-level cache, and each instruction
// loops over a whole chunk, so the cost of interpreting is shared by a thousand
// rows. Consecutive rows are read and written in place; listed rows are gathered
// first and scattered afterwards, unless they are only added to or added from.
// A condition is a bitmap with a bit for each row.
//
// Every instruction has a scalar loop. A WebAssembly build with SIMD adds a
// vector loop, in assembly, which leaves at most seven rows of a span to the
// scalar one.
package kernel
