package scene

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// Runs and sparse sets let a few bytes describe a large world. So a file may ask
// for the allowance, and beyond that only for memory in proportion to its size.
var allowance = memory.Limit

const (
	bytesPerNumber = 4
	maxEdges       = 1 << 28
)

func tableCost(d *schema.Definition, rows, span, disabled int) int {
	perRow, perSlot := world.RowCost(d.Class)
	return (rows+disabled)*perRow + (1+min(disabled, 1))*span*perSlot
}

// content is what a file of any kind holds.
type content struct {
	clip  world.Clip // of a scene, only the image
	tags  []uint32
	patch patch
}

// reader walks a file's directory. It notes where each series and column belongs
// and allocates for none, so that the cost of the whole is known beforehand.
type reader struct {
	schema.Reader
	err           error
	numbers, cost int
	pending       []pendingSeries
	columns       []pendingColumn
}

type pendingSeries struct {
	into   *[]uint32
	blocks []byte
	length int
}

type pendingColumn struct {
	into *[]byte
	size int
}

// fail keeps the first fault. Every later read gives zero.
func (r *reader) fail(problem string) {
	if r.err == nil {
		if r.Failed() {
			problem = "a length reaches past the end"
		}
		r.err, r.Rest = bad(problem), nil
	}
}

// series passes at most that many numbers. It returns their count, and one more than the highest.
func (r *reader) series(into *[]uint32, most int) (length, span int) {
	if length = int(r.U32()); length > most {
		r.fail("a list claims " + fault.Int(length) + " entries, where at most " + fault.Int(most) + " can be")
		return 0, 0
	}
	blocks := r.Rest
	for left := length; left > 0; {
		head := int(r.U32())
		n, form := head>>2, head&3
		if n == 0 || n > left || form > literal {
			r.fail("a list has a malformed block")
			return 0, 0
		}
		if left -= n; form != literal {
			span = max(span, int(r.U32())+form*(n-1)+1)
			continue
		}
		for _, number := range raw.As[uint32](r.Bytes(4 * n)) {
			span = max(span, int(number)+1)
		}
	}
	if length > 0 {
		r.numbers, r.pending = r.numbers+length, append(r.pending, pendingSeries{into, blocks[:len(blocks)-len(r.Rest)], length})
	}
	return length, span
}

func (s *pendingSeries) expand() {
	*s.into = make([]uint32, s.length)
	for rest, blocks := *s.into, s.blocks; len(rest) > 0; {
		head, first, size := int(*raw.U32(blocks, 0)), *raw.U32(blocks, 4), 4
		switch block := rest[:head>>2]; head & 3 {
		case repeated:
			raw.Fill(block, first)
		case counting:
			raw.Count(block, first)
		default:
			size = copy(raw.Bytes(block), blocks[4:])
		}
		rest, blocks = rest[head>>2:], blocks[4+size:]
	}
}

func (r *reader) column(into *[]byte) {
	r.columns = append(r.columns, pendingColumn{into, int(r.U32())})
}

func (r *reader) tableCount() int {
	const shortestTable = 27
	n := r.Count(shortestTable)
	if n > world.MaxTypes {
		r.fail("there are more types than a world has")
		return 0
	}
	return n
}

// table passes a type and its rows, whose slots must lie below the given count. It returns how many rows there may be.
func (r *reader) table(t *world.TableImage, slots int) (most int) {
	size := len(r.Rest)
	d, err := r.Definition()
	if err != nil {
		r.fail(err.Error())
		return 0
	}
	// A default that is left out would be made up, at up to 16 MiB for a few bytes.
	if len(d.Append(nil)) != size-len(r.Rest) {
		r.fail(d.Name + ": a field lacks its default")
		return 0
	}
	if most = slots; d.Class == schema.Relation {
		most = min(slots*slots, maxEdges)
	}
	rows, span := r.series(&t.Owners, most)
	_, reach := r.series(&t.Targets, rows)
	disabled, _ := r.series(&t.Disabled, rows)
	if span = max(span, reach); span > slots {
		r.fail(d.Name + ": slot " + fault.Int(span-1) + " has no entity")
	}
	r.cost += tableCost(d, rows, span, disabled)
	t.Definition, t.Fields = d, make([][]byte, len(d.Fields))
	for i := range t.Fields {
		r.column(&t.Fields[i])
	}
	return most
}

func (r *reader) image(c *content, mostSlots int) {
	image := &c.clip.Image
	slots, _ := r.series(&c.tags, mostSlots)
	r.series(&image.Revived, 2*slots)
	r.series(&image.Siblings, slots)
	image.Tables = make([]world.TableImage, r.tableCount())
	for i := range image.Tables {
		r.table(&image.Tables[i], slots)
	}
}

// readDirectory reads the start of a file's body, and checks its cost. The content lacks its series and columns.
func readDirectory(body []byte, k kind, fileSize int) (*content, *reader) {
	c, r := &content{}, &reader{Rest: body}
	switch k {
	case sceneKind:
		r.image(c, world.MaxEntities)
	case clipKind:
		r.clip(c)
	case patchKind:
		r.patch(&c.patch)
	}
	if cost := r.cost + bytesPerNumber*r.numbers; cost > allowance+world.MaxExpansion*fileSize {
		r.fail("a file of " + fault.Int(fileSize) + " bytes may not ask for " + fault.Int(cost) + " bytes of memory")
	}
	return c, r
}

// read returns a file's content, whose values still lie in the file.
func read(file []byte, k kind) (*content, error) {
	body, err := open(file, k)
	if err != nil {
		return nil, err
	}
	c, r := readDirectory(body, k, len(file))
	for _, column := range r.columns {
		*column.into = r.Bytes(column.size)
	}
	if r.Failed() || len(r.Rest) > 0 {
		r.fail("bytes follow the last column")
	}
	if r.err != nil {
		return nil, r.err
	}
	if err := memory.Borrow(bytesPerNumber * r.numbers); err != nil {
		return nil, err
	}
	for i := range r.pending {
		// Components that were spawned together have the same owners.
		if s := &r.pending[i]; i > 0 && raw.Equal(s.blocks, r.pending[i-1].blocks) {
			*s.into = *r.pending[i-1].into
		} else {
			s.expand()
		}
	}
	c.clip.Image.Tags = raw.As[int32](raw.Bytes(c.tags))
	return c, nil
}
