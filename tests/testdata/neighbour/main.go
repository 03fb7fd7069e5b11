// Neighbour is an unrelated Go program, which shares a page with Plinth.
package main

import "syscall/js"

func main() {
	js.Global().Set("double", js.FuncOf(func(_ js.Value, args []js.Value) any { return 2 * args[0].Int() }))
	select {}
}
