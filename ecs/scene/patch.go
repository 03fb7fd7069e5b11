package scene

import (
	"github.com/plinth-ecs/plinth/ecs/world"
)

// patch is an amendment, with the digests of the states that it leads from and to.
type patch struct {
	before, after uint64
	blanks        blanks
	world.Amendment
}

// Diff returns the patch that turns the document of base into that of target.
// Each type and field of base must be the same in target, or absent along with its type.
func Diff(base, target *world.World) ([]byte, error) {
	before, err := base.Image()
	if err != nil {
		return nil, err
	}
	after, err := target.Image()
	if err != nil {
		return nil, err
	}
	p := &patch{}
	if err := p.compare(before, after); err != nil {
		return nil, err
	}
	p.before, p.after = p.blanks.digest(before), p.blanks.digest(after)
	return p.encode(max(len(before.Tags), len(after.Tags)))
}

// Apply makes a patch's changes in w, whose document must be the one that the patch was made from.
func Apply(w *world.World, data []byte) error {
	c, err := read(data, patchKind)
	if err != nil {
		return err
	}
	p := &c.patch
	if err := p.expect(w, p.before, "the patch was made for another state of the world"); err != nil {
		return err
	}
	return w.Amend(&p.Amendment, func(result *world.World) error {
		return p.expect(result, p.after, "the patch does not lead to the state that it promises")
	})
}

func (p *patch) expect(w *world.World, digest uint64, otherwise string) error {
	image, err := w.Image()
	if err == nil && p.blanks.digest(image) != digest {
		return bad(otherwise)
	}
	return err
}

func (p *patch) lists() [6]*[]uint32 {
	return [...]*[]uint32{&p.Despawned, &p.Spawned, &p.Tags, &p.Moved, &p.Parents, &p.Previous}
}

func (p *patch) encode(slots int) ([]byte, error) {
	file := newWriter(patchKind)
	file.u64(p.before)
	file.u64(p.after)
	file.u32(len(p.blanks))
	for _, b := range p.blanks {
		file.u64(b.field)
		file.u64(b.value)
	}
	for _, list := range p.lists() {
		file.series(*list)
	}
	file.u32(len(p.Tables))
	for i := range p.Tables {
		t := &p.Tables[i]
		file.table(&t.TableImage, slots)
		file.series(t.RemovedOwners)
		file.series(t.RemovedTargets)
		for _, written := range t.Written {
			file.series(written)
		}
	}
	return file.finish()
}

func (r *reader) patch(p *patch) {
	p.before, p.after = r.U64(), r.U64()
	p.blanks = make(blanks, r.Count(16))
	for i := range p.blanks {
		p.blanks[i] = blank{r.U64(), r.U64()}
	}
	for _, list := range p.lists() {
		r.series(list, world.MaxEntities)
	}
	p.Tables = make([]world.TableAmendment, r.tableCount())
	for i := range p.Tables {
		t := &p.Tables[i]
		most := r.table(&t.TableImage, world.MaxEntities)
		removed, _ := r.series(&t.RemovedOwners, most)
		r.series(&t.RemovedTargets, removed)
		t.Written = make([][]uint32, len(t.Fields))
		for f := range t.Written {
			// Every value takes a byte.
			r.series(&t.Written[f], min(most, len(r.Rest)))
		}
	}
}
