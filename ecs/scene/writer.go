package scene

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// A series of u32s is stored in blocks. A block's first word is its length times four, plus its form.
const (
	repeated = iota // one number, that many times
	counting        // the first of that many consecutive numbers
	literal         // the numbers

	shortestRun = 8
)

// writer writes a file's directory, and keeps its columns of values for the end.
type writer struct {
	out     []byte
	columns []column
	// At least what a reader will reckon that the file takes in memory.
	cost int
}

// column is a field's values, in one of two forms.
type column struct {
	data     []byte
	deferred world.Deferred
}

func newWriter(k kind) *writer { return &writer{out: header(k)} }

//go:noinline
func (w *writer) u32(n int) { w.out = schema.AppendU32(w.out, uint32(n)) }

//go:noinline
func (w *writer) u64(n uint64) { w.out = schema.AppendU64(w.out, n) }

func (w *writer) series(s []uint32) {
	w.u32(len(s))
	w.cost += bytesPerNumber * len(s)
	written := 0
	for at := 0; at+shortestRun <= len(s); {
		form, n := counting, 0
		if rise := s[at+shortestRun-1] - s[at]; rise == shortestRun-1 {
			n = raw.Run(s[at:])
		} else if rise == 0 {
			form, n = repeated, 1+raw.CommonPrefix(raw.Bytes(s[at:]), raw.Bytes(s[at+1:]))/4
		}
		if n < shortestRun {
			at++
			continue
		}
		w.literal(s[written:at])
		w.u32(n<<2 | form)
		w.u32(int(s[at]))
		at += n
		written = at
	}
	w.literal(s[written:])
}

func (w *writer) literal(s []uint32) {
	if len(s) > 0 {
		w.u32(len(s)<<2 | literal)
		w.out = append(w.out, raw.Bytes(s)...)
	}
}

func (w *writer) column(c column) {
	w.u32(len(c.data) + c.deferred.Size)
	w.columns = append(w.columns, c)
}

// table writes a type and its rows, whose slots lie below span.
func (w *writer) table(t *world.TableImage, span int) {
	w.out = t.Definition.Append(w.out)
	w.series(t.Owners)
	w.series(t.Targets)
	w.series(t.Disabled)
	for i, data := range t.Fields {
		c := column{data: data}
		if t.Deferred != nil {
			c.deferred = t.Deferred[i]
		}
		w.column(c)
	}
	w.cost += tableCost(t.Definition, len(t.Owners), span, len(t.Disabled))
}

func (w *writer) image(image *world.Image) {
	w.series(raw.As[uint32](raw.Bytes(image.Tags)))
	w.series(image.Revived)
	w.series(image.Siblings)
	w.u32(len(image.Tables))
	for i := range image.Tables {
		w.table(&image.Tables[i], len(image.Tags))
	}
}

// file ends the directory. It refuses a file that could not be read again.
func (w *writer) file() (*File, error) {
	size := len(w.out) + checksumSize
	for _, c := range w.columns {
		size += len(c.data) + c.deferred.Size
	}
	if size > MaxSize {
		return nil, fault.New(fault.Limit, "a file may take at most 2 GiB")
	}
	if w.cost > allowance {
		if _, r := readDirectory(w.out[headerSize:], kind(*raw.U32(w.out, kindAt)), size); r.err != nil {
			return nil, fault.New(fault.Limit, "the result could not be loaded again: ", r.err.Error())
		}
	}
	*raw.U32(w.out, lengthAt) = uint32(size)
	return &File{Size: size, current: column{data: w.out}, rest: w.columns}, nil
}

func (w *writer) finish() ([]byte, error) {
	file, err := w.file()
	if err != nil {
		return nil, err
	}
	return file.appendTo(nil)
}
