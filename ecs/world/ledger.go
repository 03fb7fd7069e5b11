package world

import (
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// ledger numbers slots in the order that they come. Whether it has a slot is
// one bit, which stays in the cache however large the world is.
type ledger struct {
	slots []uint32
	bits  []uint64
	// Few recordings ask for a slot's number, so index covers only the first slots, until one does.
	index   []uint32
	indexed int
}

func (l *ledger) has(slot uint32) bool {
	return int(slot>>6) < len(l.bits) && l.bits[slot>>6]>>(slot&63)&1 != 0
}

// find returns the number of a slot, or -1.
func (l *ledger) find(slot uint32) int {
	if !l.has(slot) {
		return -1
	}
	l.index = memory.Extend(l.index, 64*len(l.bits))
	for ; l.indexed < len(l.slots); l.indexed++ {
		l.index[l.slots[l.indexed]] = uint32(l.indexed)
	}
	return int(l.index[slot])
}

// add takes a slot that the ledger lacks.
func (l *ledger) add(slot uint32) { l.addNew([]uint32{slot}, int(slot)+1) }

// addNew adds those of slots, all below limit, that the ledger lacks, and returns them.
func (l *ledger) addNew(slots []uint32, limit int) []uint32 {
	if limit>>6 >= len(l.bits) {
		l.bits = memory.Extend(l.bits, limit>>6+1)
	}
	first, run := len(l.slots), 0
	if first+len(slots) > cap(l.slots) {
		l.slots = memory.Reserve(l.slots, first+len(slots))
	}
	if len(slots) >= 64 {
		run = raw.Run(slots)
	}
	all, bits, n := l.slots[:first+len(slots)], l.bits, first
	for i := 0; i < len(slots); i++ {
		slot := slots[i]
		switch word := &bits[slot>>6]; {
		case *word == 1<<64-1 && i < run:
			i = min(i+int(63-slot&63), run-1)
		case *word == 0 && slot&63 == 0 && i+64 <= run:
			*word, n, i = 1<<64-1, n+copy(all[n:], slots[i:i+64]), i+63
		case *word>>(slot&63)&1 == 0:
			*word |= 1 << (slot & 63)
			all[n] = slot
			n++
		}
	}
	l.slots = l.slots[:n]
	return all[first:n]
}

// empty costs no more than filling did.
func (l *ledger) empty() {
	if bits := l.bits; len(l.slots) > len(bits)/32 {
		clear(bits)
	} else {
		for _, slot := range l.slots {
			bits[slot>>6] = 0
		}
	}
	l.slots, l.indexed = emptied(l.slots), 0
}

// oversized reports that scratch is too large to keep, or far larger than its latest use needed.
func oversized(used, capacity int) bool {
	return capacity > 4096 && (used < capacity/8 || capacity > 1<<21)
}

func emptied[T any](s []T) []T {
	if oversized(len(s), cap(s)) {
		return nil
	}
	return s[:0]
}
