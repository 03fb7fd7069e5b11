// Command probe leans on each part of the runtime that reads the symbol table or
// resumes a function midway, prints what it finds, and then crashes.
package main

import (
	"errors"
	"runtime"
)

type node struct {
	value int
	next  *node
}

var garbage *node

// descend outgrows its stack many times, and collects while only frames keep the nodes alive.
func descend(depth int, parent *node) int {
	if depth == 0 {
		runtime.GC()
		for range 100_000 {
			garbage = &node{value: -1}
		}
		return 0
	}
	garbage = &node{value: depth}
	onStack := node{parent.value + 1, garbage}
	return descend(depth-1, &onStack) + onStack.value + onStack.next.value
}

func caught(f func()) (message string) {
	defer func() { message = recover().(error).Error() }()
	f()
	return "no panic"
}

func tryRecover(int) { _ = recover() }

func callTryRecover(n int) { tryRecover(n) }

// recoverTooDeep defers a wrapper with callTryRecover inlined, which must still count as a call.
func recoverTooDeep() {
	defer callTryRecover(1)
	panic(errors.New("too deep to recover"))
}

func squares(out chan<- int) {
	for i := range 100 {
		out <- i * i
	}
	close(out)
}

func inlined(cells []int) int { return cells[7] }

//go:noinline
func crash() int { return inlined(nil) }

func main() {
	println(descend(10_000, &node{}))

	println(caught(func() { crash() }))
	println(caught(func() { garbage.next.value++ }))
	println(caught(recoverTooDeep))

	numbers, sum := make(chan int), 0
	go squares(numbers)
	for n := range numbers {
		sum += n
	}
	println(sum)

	crash()
}
