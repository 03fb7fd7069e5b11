package world

import (
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/internal/memory"
)

// Rows that do not line up are gathered about this many bytes at a time.
const batchBytes = 64 << 10

// Batches walks a selection as arrays of its plain fields, lined up by index.
// Nothing else may use the world until Next returns false or Close is called.
// The zero value is ready for Start, and can be started again.
type Batches struct {
	// Entities and Arrays describe the current batch. There is an array for
	// each plain field of each of the query's components, in order.
	Entities []Handle
	Arrays   [][]byte

	with     []*Component
	written  uint64
	spans    []kernel.Span
	offset   int
	upcoming []Handle
	current  []kernel.Rows
	scratch  []byte
}

// Start begins a walk. Bit i of written says that the caller writes the query's component i.
func (b *Batches) Start(s *Selection, written uint64) {
	b.with, b.written, b.offset = s.query.with, written, 0
	b.upcoming, b.spans = s.Entities(), s.spans()
}

// Next stores the current batch and moves to the next, if there is one.
func (b *Batches) Next() bool {
	if b.store(); len(b.spans) == 0 {
		b.Close()
		return false
	}
	span := b.spans[0]
	n, listed := span.Len-b.offset, span.Rows[0].List != nil
	if listed {
		rowBytes := 1
		for _, c := range b.with {
			rowBytes += c.values.rowBytes
		}
		n = min(n, batchBytes/rowBytes+1)
		b.scratch = memory.Scratch(b.scratch, (n+8)*rowBytes)
	}
	b.Entities, b.upcoming, b.Arrays = b.upcoming[:n], b.upcoming[n:], b.Arrays[:0]
	free := b.scratch
	for source, c := range b.with {
		rows := part(span.Rows[source], b.offset)
		if b.written>>source&1 != 0 {
			c.beforeRows(rows, n)
		}
		b.current = append(b.current, rows)
		for _, field := range c.covered {
			switch size := n * field.size; {
			case !field.Type.Plain():
			case listed:
				field.gather(free, rows.List[:n])
				b.Arrays, free = append(b.Arrays, free[:size]), free[(size+7)&^7:]
			default:
				b.Arrays = append(b.Arrays, field.bytes[rows.Start*field.size:][:size])
			}
		}
	}
	if b.offset += n; b.offset == span.Len {
		b.spans, b.offset = b.spans[1:], 0
	}
	return true
}

// store stamps the batch only now, so that a version read meanwhile is before its writes.
func (b *Batches) store() {
	arrays := b.Arrays
	for source, rows := range b.current {
		c, written := b.with[source], b.written>>source&1 != 0
		for _, field := range c.covered {
			if field.Type.Plain() {
				if written && rows.List != nil {
					field.scatter(arrays[0], rows.List[:len(b.Entities)])
				}
				arrays = arrays[1:]
			}
		}
		if written {
			c.set.Tick()
			c.stampRows(rows, len(b.Entities))
		}
	}
	clear(b.current)
	b.current = b.current[:0]
}

// Close stores the current batch and ends the walk.
func (b *Batches) Close() {
	b.store()
	clear(b.Arrays)
	b.with, b.spans, b.upcoming, b.Entities = nil, nil, nil, nil
}
