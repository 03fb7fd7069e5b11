package world

import (
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// cells holds one field's encoded value for every row: end to end in bytes if
// the type has one size, and otherwise as immutable strings, which copies share.
type cells struct {
	schema.Field
	size  int
	bytes []byte
	texts []string
	words []uint32 // bytes again, for the commonest size
	// What rows got when the field was added, and so what a journal from before then means by leaving it out.
	firstDefault string
}

func newCells(field schema.Field) *cells {
	return &cells{Field: field, size: field.Type.Size(), firstDefault: field.Default}
}

// stride returns the bytes that a row takes in the array.
func (c *cells) stride() int {
	if c.size == 0 {
		return 16
	}
	return c.size
}

func (c *cells) reserve(rows int) {
	if c.size == 0 {
		c.texts = memory.Exactly(c.texts, rows)
	} else {
		// Whole words, so that the allocator aligns the array for any element.
		c.bytes = memory.Exactly(c.bytes, (rows*c.size+7)&^7)
		c.words = raw.As[uint32](c.bytes)
	}
}

// at returns a row's value, which must not be written.
func (c *cells) at(row int) []byte {
	if c.size == 0 {
		return raw.View(c.texts[row])
	}
	return c.bytes[row*c.size:][:c.size]
}

// take stores the checked value at the start of data, and returns what follows it.
func (c *cells) take(row int, data []byte) []byte {
	switch c.size {
	case 0:
		return c.takeText(row, data)
	case 1:
		c.bytes[row] = data[0]
	case 4:
		c.words[row] = *raw.U32(data, 0)
	case 8:
		*raw.U64(c.bytes, row*8) = *raw.U64(data, 0)
	default:
		copy(c.bytes[row*c.size:], data[:c.size])
	}
	return data[c.size:]
}

func (c *cells) takeText(row int, data []byte) []byte {
	value := data[:c.Type.Length(data)]
	if string(value) == c.Default {
		c.texts[row] = c.Default
	} else if string(value) != c.texts[row] {
		memory.Charge(len(value))
		c.texts[row] = string(value)
	}
	return data[len(value):]
}

// takeMany stores checked values that lie end to end in the rows from lo up to hi.
func (c *cells) takeMany(lo, hi int, data []byte) {
	if c.size > 0 {
		copy(c.bytes[lo*c.size:hi*c.size], data)
		return
	}
	for row := lo; row < hi; row++ {
		data = c.take(row, data)
	}
}

// spread copies row lo to the rows after it, up to hi.
func (c *cells) spread(lo, hi int) {
	if c.size == 0 {
		raw.Repeat(c.texts[lo:hi], 1)
	} else {
		raw.Repeat(c.bytes[lo*c.size:hi*c.size], c.size)
	}
}

// reset gives the rows from lo up to hi the default.
func (c *cells) reset(lo, hi int) { c.fill(lo, hi, c.Default) }

func (c *cells) fill(lo, hi int, value string) {
	if lo < hi {
		c.take(lo, raw.View(value))
		c.spread(lo, hi)
	}
}

// copyRow copies a row from cells of the same type.
func (c *cells) copyRow(row int, from *cells, fromRow int) {
	switch c.size {
	case 0:
		c.texts[row] = from.texts[fromRow]
	case 4:
		c.words[row] = from.words[fromRow]
	case 8:
		*raw.U64(c.bytes, row*8) = *raw.U64(from.bytes, fromRow*8)
	case 1:
		c.bytes[row] = from.bytes[fromRow]
	case 2:
		*raw.U16(c.bytes, row*2) = *raw.U16(from.bytes, fromRow*2)
	default:
		copy(c.bytes[row*c.size:][:c.size], from.bytes[fromRow*c.size:])
	}
}

// holdsSame reports whether a row has the same value as one in cells of the same type.
func (c *cells) holdsSame(row int, other *cells, otherRow int) bool {
	switch c.size {
	case 4:
		return c.words[row] == other.words[otherRow]
	case 8:
		return *raw.U64(c.bytes, row*8) == *raw.U64(other.bytes, otherRow*8)
	case 1:
		return c.bytes[row] == other.bytes[otherRow]
	case 2:
		return *raw.U16(c.bytes, row*2) == *raw.U16(other.bytes, otherRow*2)
	default:
		return equalValues(c.at(row), other.at(otherRow))
	}
}

func (c *cells) swap(a, b int) {
	switch c.size {
	case 0:
		c.texts[a], c.texts[b] = c.texts[b], c.texts[a]
	case 4:
		c.words[a], c.words[b] = c.words[b], c.words[a]
	default:
		x, y := c.at(a), c.at(b)
		for i := range x {
			x[i], y[i] = y[i], x[i]
		}
	}
}

// bytesIn returns the length of the listed rows' values together.
func (c *cells) bytesIn(rows []uint32) int {
	total := c.size * len(rows)
	if c.size == 0 {
		for _, row := range rows {
			total += len(c.texts[row])
		}
	}
	return total
}

// gather copies the listed rows to out, end to end.
func (c *cells) gather(out []byte, rows []uint32) {
	if c.size == 0 {
		for _, row := range rows {
			out = out[copy(out, c.texts[row]):]
		}
		return
	}
	if c.size == 4 {
		to, from := raw.As[uint32](out)[:len(rows)], c.words
		for i, row := range rows {
			to[i] = from[row]
		}
		return
	}
	packed := cells{size: c.size, bytes: out}
	for i, row := range rows {
		packed.copyRow(i, c, int(row))
	}
}

// scatter is the reverse of gather, for a field of one size.
func (c *cells) scatter(in []byte, rows []uint32) {
	if c.size == 4 {
		to, from := c.words, raw.As[uint32](in)[:len(rows)]
		for i, row := range rows {
			to[row] = from[i]
		}
		return
	}
	packed := cells{size: c.size, bytes: in}
	for i, row := range rows {
		c.copyRow(int(row), &packed, i)
	}
}

// table is one type as a world stores it: every field that any definition of
// that name has had, with an array for each.
type table struct {
	stored   *schema.Definition
	fields   []*cells
	capacity int
	rowBytes int
	// Every field is a four-byte number, so rows are written and moved without a call.
	wordsOnly bool
	// Some field names entities, and the index of references knows them.
	refers bool
	// How many of the fields came from a file, where a definition that differs may mean a renaming.
	loaded int
	// A *Column, an *Edges or a *channel.
	owner interface{ Len() int }
}

func (t *table) reserve(rows int) {
	if rows > t.capacity {
		t.capacity = rows
		for _, field := range t.fields {
			field.reserve(rows)
		}
	}
}

// moveLast fills a removed row with the last one, and lets go of the last one's texts.
func (t *table) moveLast(row, last int) {
	for _, field := range t.fields {
		if field.copyRow(row, field, last); field.size == 0 {
			field.texts[last] = ""
		}
	}
}

// release lets go of the texts in the rows from lo up to hi.
func (t *table) release(lo, hi int) {
	for _, field := range t.fields {
		if field.size == 0 {
			clear(field.texts[lo:hi])
		}
	}
}

// extend returns s with n more elements of any content, and those elements.
func extend[T any](s []T, n int) (all, added []T) {
	all = memory.Extend(s, len(s)+n)
	return all, all[len(s):]
}
