package scene

import (
	"bytes"
	"slices"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/world"
)

// fuzz runs try on mutations of the seeds' bodies, each in a sound envelope so that its content is reached.
func fuzz(f *testing.F, k kind, seed func(uint64) []byte, try func(t *testing.T, file []byte)) {
	lowerAllowance(f, 1<<20)
	for i := range uint64(6) {
		f.Add(must(open(seed(i), k)))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		file := newWriter(k)
		file.out = append(file.out, body...)
		try(t, must(file.finish()))
	})
}

// exercise checks that a world can be saved and loaded, and that its indexes hold while it is taken apart.
func exercise(t *testing.T, l level) {
	saved, err := Save(nil, l.World)
	if fault.CodeOf(err) == fault.Limit {
		return
	}
	if !bytes.Equal(load(saved).save(), saved) {
		t.Fatal("saving the loaded scene gives other bytes")
	}
	entities := l.AppendEntities(nil)
	l.DespawnMany(entities[:len(entities)/2])
	if saved, err = Save(nil, l.World); err == nil {
		load(saved)
	}
	l.DespawnMany(entities)
	for _, table := range must(l.Image()).Tables {
		same(t, "rows left", table.Owners, nil)
	}
}

// fuzzChange checks that a change to a fork of base either fails without a trace or leaves a sound world.
func fuzzChange(t *testing.T, base level, change func(*world.World) error) {
	l := base.fork()
	err := change(l.World)
	if err == nil {
		exercise(t, l)
		return
	}
	if fault.CodeOf(err) != fault.Limit {
		wantCode(t, err, fault.BadScene, "")
	}
	if !bytes.Equal(l.save(), base.save()) || l.Len() != base.Len() {
		t.Fatalf("the world changed, despite: %v", err)
	}
}

func FuzzLoad(f *testing.F) {
	fuzz(f, sceneKind, func(seed uint64) []byte { return randomLevel(seed, int(seed)*12).save() }, func(t *testing.T, file []byte) {
		if w, err := Load(file); err != nil {
			wantCode(t, err, fault.BadScene, "")
		} else {
			exercise(t, level{w})
		}
	})
}

func FuzzPaste(f *testing.F) {
	base := randomLevel(7, 60)
	fuzz(f, clipKind, func(seed uint64) []byte { return base.copy(base.AppendEntities(nil)[seed/2 : seed+1]...) }, func(t *testing.T, file []byte) {
		fuzzChange(t, base.level, func(w *world.World) error {
			// Half the clips claim to come from this world, so that their stand-ins count.
			if c, err := read(file, clipKind); err == nil && c.clip.Members%2 == 0 {
				c.clip.Source = w.Identity()
				return errOf(w.Adopt(&c.clip, world.Placement{}))
			}
			return errOf(Paste(w, file, world.Placement{}))
		})
	})
}

func FuzzApply(f *testing.F) {
	base := randomLevel(8, 60)
	fuzz(f, patchKind, func(seed uint64) []byte {
		patch, _ := base.patchOf(func(l level) { editor{l, randomLevel(seed, 0).Rand}.edit(int(seed) * 8) })
		return patch
	}, func(t *testing.T, file []byte) {
		c, err := read(file, patchKind)
		if err == nil && slices.ContainsFunc(c.patch.Spawned, func(slot uint32) bool { return slot > 1<<12 && slot < world.MaxEntities }) {
			t.Skip("a world with that many slots is sound, but too slow to fuzz")
		}
		fuzzChange(t, base.level, func(w *world.World) error { return Apply(w, file) })
		// Whoever forges a patch can forge its digests too.
		if err == nil {
			fuzzChange(t, base.level, func(w *world.World) error {
				return w.Amend(&c.patch.Amendment, func(*world.World) error { return nil })
			})
		}
	})
}
