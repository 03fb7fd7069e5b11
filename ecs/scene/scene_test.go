package scene

import (
	"bytes"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

func TestEmptyWorld(t *testing.T) {
	loaded := load(newLevel().save())
	same(t, "entities and types", []int{loaded.Len(), len(loaded.Types())}, []int{0, 0})
}

func TestSaveAppendsAndLoadCopies(t *testing.T) {
	l := randomLevel(1, 100)
	out := must(Save([]byte("odd"), l.World))
	same(t, "appended", out, append([]byte("odd"), l.save()...))
	loaded := load(out[3:])
	clear(out)
	same(t, "content", loaded.describe(), l.describe())
}

func TestLongTextsSurvive(t *testing.T) {
	l := newLevel()
	for i, e := range l.spawn(300) {
		l.attach(e, door, vals{"name": strings.Repeat("🚪", []int{i, 0, 1 << 18 / (i + 1)}[i%3])})
	}
	same(t, "content", load(l.save()).describe(), l.describe())
}

func TestPiecesMakeTheSameFileWhateverTheBuffer(t *testing.T) {
	l := randomLevel(2, 300)
	for i, e := range l.spawn(20_000) {
		l.attach(e, position, nil)
		if i%1000 == 0 {
			l.attach(e, door, vals{"name": strings.Repeat("a", 4*i)})
		}
	}
	// With a transient entity, rows no longer lie together.
	for _, hidden := range [][]handle{nil, l.c(position).AppendChanged(nil, 0)[:1]} {
		for _, e := range hidden {
			l.attach(e, world.Transient, nil)
		}
		for _, size := range []int{0, 1, 33, 1000, PieceSize} {
			file, buffer, joined := must(Stream(l.World)), make([]byte, size), []byte(nil)
			for piece := file.Next(buffer); len(piece) > 0; piece = file.Next(buffer) {
				joined = append(joined, piece...)
			}
			same(t, "the size", len(joined), file.Size)
			same(t, "whether it is the saved file", bytes.Equal(joined, l.save()), true)
		}
		same(t, "content", load(l.save()).describe(), l.describe())
	}
}

func TestRunsAreCompact(t *testing.T) {
	l := newLevel()
	entities := must(l.SpawnMany(nil, 100_000, l.c(marker).With(nil)))
	l.DespawnMany(entities[500:600])
	if saved := l.save(); len(saved) > 1000 {
		t.Fatalf("%d bytes", len(saved))
	}
	same(t, "rows", load(l.save()).c(marker).AppendChanged(nil, 0), l.c(marker).AppendChanged(nil, 0))
}

func TestLoadedWorldGivesNoOldHandle(t *testing.T) {
	l := newLevel()
	h, given := history.New(l.World), l.spawn(4)
	snapshot := must(h.Snapshot())
	l.DespawnMany(given)
	given = append(given, l.spawn(4)...)
	// The first four come back, in slots that have had a later generation.
	check(h.Restore(snapshot))
	l.Despawn(given[0])
	l.attach(given[1], world.Transient, nil)

	loaded := load(l.save())
	same(t, "bytes", loaded.save(), l.save())
	same(t, "despawned", loaded.DespawnMany(given), 2)
	for _, e := range loaded.spawn(4) {
		if slices.Contains(given, e) || world.Slot(e) >= 4 {
			t.Fatalf("%s is an old handle, or left a slot unused", world.Spell(e))
		}
	}
}

func TestOnlyTheDocumentsTypesAreSaved(t *testing.T) {
	l := newLevel()
	e := l.spawn(1)[0]
	must(l.Event(definition("Hit", 0)))
	l.attach(e, selected, nil)
	l.c(world.Transient)
	l.c(position)
	types := load(l.save()).Types()
	same(t, "types", []any{len(types), types[0].Name}, []any{1, "Position"})
}

func TestLoadedFieldsAreWatchedForRenaming(t *testing.T) {
	l := newLevel()
	l.c(position)
	_, err := load(l.save()).Component(definition("Position", 0, field("x", schema.F32), field("z", schema.F32)))
	wantCode(t, err, fault.BadScene, "renaming")
}

func TestEveryDamageIsNoticed(t *testing.T) {
	saved := randomLevel(2, 40).save()
	for at := range saved {
		flipped := bytes.Clone(saved)
		flipped[at] ^= 1 << (at % 8)
		wantCode(t, errOf(Load(flipped)), fault.BadScene, "")
		wantCode(t, errOf(Load(saved[:max(at, 1)])), fault.BadScene, "cut off")
	}
}

func TestForeignFilesAreNamed(t *testing.T) {
	l := randomLevel(3, 20)
	saved := string(l.save())
	for _, c := range [][2]string{
		{"", "empty"},
		{"\ufeff\r\n {\"entities\": []}", "JSON"},
		{"<!doctype html>", "HTML"},
		{"\x1f\x8b\x08\x00", "gzip"},
		{"\x89PNG\r\n\x1a\n", "not a Plinth scene"},
		{strings.ReplaceAll(saved, "\r\n", "\n"), "as text"},
		{strings.ReplaceAll(saved, "\n", "\r\n"), "as text"},
		{strings.ToValidUTF8(saved, "\ufffd"), "as text"},
		{saved + "\n", "1 bytes follow"},
		{saved[:versionAt] + "\x02" + saved[versionAt+1:], "version 2, and needs a newer release"},
		{saved[:len(saved)-8] + "01234567", "checksum"},
		{string(must(Copy(l.World, nil))), "this is a clip, not a scene"},
	} {
		wantCode(t, errOf(Load([]byte(c[0]))), fault.BadScene, c[1])
	}
}

func tableOf(d schema.Definition, owners []uint32, fields ...[]byte) world.TableImage {
	return world.TableImage{Definition: must(schema.Define(d)), Owners: owners, Fields: fields}
}

func edgesOf(d schema.Definition, pairs ...uint32) world.TableImage {
	d.Class, d.Fields = schema.Relation, nil
	t := tableOf(d, nil)
	for pair := range slices.Chunk(pairs, 2) {
		t.Owners, t.Targets = append(t.Owners, pair[0]), append(t.Targets, pair[1])
	}
	return t
}

func handlesAt(slots ...int) (data []byte) {
	for _, slot := range slots {
		data = schema.AppendF64(data, float64(world.MaxEntities+slot))
	}
	return data
}

func encode(image world.Image) []byte {
	file := newWriter(sceneKind)
	file.image(&image)
	file.cost = 0
	return must(file.finish())
}

func TestWrongContentIsRefused(t *testing.T) {
	tags := append(slices.Repeat([]int32{1}, 40), -1)
	with := func(tables ...world.TableImage) world.Image { return world.Image{Tags: tags, Tables: tables} }
	tree := func(siblings, children []uint32, parents ...int) world.Image {
		return world.Image{Tags: tags, Siblings: siblings, Tables: []world.TableImage{tableOf(world.Parent, children, handlesAt(parents...))}}
	}
	one := func(kind schema.Kind, value []byte) world.Image {
		return with(tableOf(definition("C", 0, field("f", kind)), []uint32{0}, value))
	}
	run := make([]uint32, 33)
	raw.Count(run, 0)
	run[32] = 5
	disabledTwice := tableOf(marker, []uint32{0, 1})
	disabledTwice.Disabled = []uint32{1, 1}
	for _, c := range []struct {
		mention string
		image   world.Image
	}{
		{"impossible generation", world.Image{Tags: []int32{1 << 29}}},
		{"impossible generation", world.Image{Tags: []int32{-1 << 31}}},
		{"impossible generation", world.Image{Tags: []int32{3}, Revived: []uint32{0, 2}}},
		{"slot 40 has no entity", with(tableOf(marker, []uint32{40}))},
		{"slot 41 has no entity", with(tableOf(marker, []uint32{41}))},
		{"slot 1 has two rows", with(tableOf(marker, []uint32{1, 2, 1}))},
		{"slot 5 has two rows", with(tableOf(marker, run))},
		{"do not agree", with(disabledTwice)},
		{"listed twice", with(tableOf(marker, nil), tableOf(marker, nil))},
		{"never saved", with(tableOf(selected, nil, nil))},
		{"never saved", with(tableOf(world.Transient, nil))},
		{"never saved", with(tableOf(schema.Definition{Name: "Hit", Class: schema.Event}, nil))},
		{"built-in", with(tableOf(definition("Parent", 0), nil))},
		{"C: f: entity 16777256 is not alive", one(schema.Entity, handlesAt(40))},
		{"UTF-8", one(schema.String, schema.AppendText(nil, "\xff"))},
		{"not JSON", one(schema.JSON, schema.AppendText(nil, "{"))},
		{"0 or 1", one(schema.Bool, []byte{2})},
		{"wrong length", one(schema.F32, []byte{0})},
		{"more values", one(schema.U8, []byte{0, 0})},
		{"slot 40 has no entity", with(edgesOf(likes, 0, 40))},
		{"same edge twice", with(edgesOf(likes, 0, 1, 0, 1))},
		{"lower slot", with(edgesOf(near, 1, 0))},
		{"excludes", with(edgesOf(follows, 0, 1, 0, 2))},
		{"excludes", with(edgesOf(married, 0, 2, 1, 2))},
		{"cycle", with(edgesOf(owned, 0, 1, 1, 2, 2, 0))},
		{"cycle", with(edgesOf(owned, 0, 0))},
		{"cycle", tree([]uint32{0, 1, 2}, []uint32{0, 1, 2}, 1, 2, 0)},
		{"cycle", tree([]uint32{0}, []uint32{0}, 0)},
		{"not alive", tree([]uint32{0}, []uint32{0}, 40)},
		{"each child once", tree(nil, []uint32{0}, 1)},
		{"out of place", tree([]uint32{0, 0}, []uint32{0, 1}, 2, 2)},
		{"out of place", tree([]uint32{3}, []uint32{0}, 2)},
	} {
		wantCode(t, errOf(Load(encode(c.image))), fault.BadScene, c.mention)
	}
}

func TestHugeClaimsAreRefusedWithoutAllocating(t *testing.T) {
	forge := func(slots, types int, rows ...int) []byte {
		file := newWriter(sceneKind)
		for _, word := range []int{slots, slots*4 + repeated, 1, 0, 0, types} {
			file.u32(word)
		}
		for i := range types {
			file.out = must(schema.Define(definition(strconv.Itoa(i), 0))).Append(file.out)
			for _, word := range append(rows, 0, 0) {
				file.u32(word)
			}
		}
		return must(file.finish())
	}
	const all = world.MaxEntities
	same(t, "a sound forgery", load(forge(100, 3, 1, 1<<2|literal, 99)).Len(), 100)
	for _, c := range []struct {
		mention string
		file    []byte
	}{
		{"claims 1000000000 entries", forge(1e9, 0)},
		{"claims 1000000000 entries", forge(all, 1, 1e9, 1e9<<2|counting, 0)},
		{"bytes of memory", forge(all, 4000, 1, 1<<2|literal, all-1)},
		{"bytes of memory", forge(all, 20, all, all<<2|counting, 0)},
		{"more types", forge(1, 5000, 0)},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantCode(t, errOf(Load(c.file)), fault.BadScene, c.mention)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > uint64(64<<10+64*len(c.file)) {
			t.Errorf("%s: a file of %d bytes took %d", c.mention, len(c.file), taken)
		}
	}
}

func TestOmittedDefaultIsRefused(t *testing.T) {
	d := definition("Tiles", 0, schema.Field{Name: "ids", Type: schema.ArrayOf(schema.Of(schema.U8), 1000)})
	file := encode(world.Image{Tables: []world.TableImage{{Definition: &d, Fields: [][]byte{nil}}}})
	wantCode(t, errOf(Load(file)), fault.BadScene, "lacks its default")
}

func lowerAllowance(t testing.TB, bytes int) {
	usual := allowance
	allowance = bytes
	t.Cleanup(func() { allowance = usual })
}

func TestSaveRefusesWhatLoadWould(t *testing.T) {
	lowerAllowance(t, 100_000)
	l := newLevel()
	must(l.SpawnMany(nil, 10_000, l.c(marker).With(nil)))
	wantCode(t, errOf(Save(nil, l.World)), fault.Limit, "could not be loaded again")
	for _, e := range l.AppendEntities(nil) {
		l.attach(e, position, nil)
	}
	same(t, "a larger file may ask for more", load(l.save()).Len(), 10_000)
}

func TestDeepTree(t *testing.T) {
	l := newLevel()
	chain := l.spawn(50_000)
	for i, e := range chain[1:] {
		l.adopt(e, chain[i])
		l.relate(chain[i], owned, e)
	}
	loaded := load(l.save())
	made := must(Paste(loaded.World, must(Copy(l.World, chain)), world.Placement{}))
	loaded.Despawn(chain[len(chain)-1])
	same(t, "roots and entities", []int{len(made.Roots), loaded.Len()}, []int{1, len(chain)})
}
