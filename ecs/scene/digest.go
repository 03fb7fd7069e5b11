package scene

import (
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// blank holds the hashes of a field's name and of its default where a patch was
// made. Such a value adds nothing to a digest, so a world that lacks the field agrees.
type blank struct{ field, value uint64 }

type blanks []blank

// The kinds of fact that a digest sums, besides those whose kind is the hash of a name.
const (
	aliveFact = iota + 1
	siblingFact
	disabledFact
	targetOrderFact
	sourceOrderFact
)

// mix is written out in the loops over rows, where a call would cost more than it does.
//
//go:noinline
func mix(a, b uint64) uint64 { return avalanche(absorb(a, b)) }

func hashText(text string) uint64 { return checksum(raw.View(text)) }

func blankOf(d *schema.Definition, field int) blank {
	f := &d.Fields[field]
	return blank{mix(mix(hashText(d.Name), hashText(f.Name)), uint64(f.Type.Kind)), hashText(f.Default)}
}

// digest sums a hash of each fact in a document, so that the order of types, fields and rows has no part in it.
func (bs blanks) digest(image *world.Image) (sum uint64) {
	known := map[uint64]uint64{}
	for _, b := range bs {
		known[b.field] = b.value
	}
	for slot, tag := range image.Tags {
		if tag > 0 {
			sum += avalanche(absorb(aliveFact, uint64(tag)<<32|uint64(slot)))
		}
	}
	if siblings := image.Siblings; len(siblings) > 1 {
		parents := image.Parents()
		for i, slot := range siblings[1:] {
			if parents[slot] == parents[siblings[i]] {
				sum += mix(siblingFact, uint64(siblings[i])<<32|uint64(slot))
			}
		}
	}
	var latest edgeLists
	for i := range image.Tables {
		sum += digestTable(&image.Tables[i], known, &latest, len(image.Tags))
	}
	return sum
}

func pairAt(t *world.TableImage, row int) uint64 {
	from, to := t.Ends(row)
	return uint64(from)<<32 | uint64(to)
}

func digestTable(t *world.TableImage, known map[uint64]uint64, latest *edgeLists, slots int) (sum uint64) {
	name, rows := hashText(t.Definition.Name), make([]uint64, len(t.Owners))
	for row := range rows {
		rows[row] = avalanche(absorb(name, pairAt(t, row)))
		sum += rows[row]
	}
	for _, row := range t.Disabled {
		sum += mix(disabledFact, rows[row])
	}
	for row := range t.Targets {
		outgoing, incoming := latest.of(t, row, slots)
		if *outgoing != 0 {
			sum += mix(mix(targetOrderFact, rows[*outgoing-1]), rows[row])
		}
		if *incoming != 0 {
			sum += mix(mix(sourceOrderFact, rows[*incoming-1]), rows[row])
		}
		*outgoing, *incoming = uint32(row+1), uint32(row+1)
	}
	latest.clear(t)
	for f, data := range t.Fields {
		b, fieldType := blankOf(t.Definition, f), t.Definition.Fields[f].Type
		if value, ok := known[b.field]; ok {
			b.value = value
		}
		sum += b.digestField(fieldType, data, rows)
	}
	return sum
}

func (b blank) digestField(t *schema.Type, data []byte, rows []uint64) (sum uint64) {
	fixed := t.Size()
	for _, row := range rows {
		// The checksums of the usual sizes take no call.
		size, value := fixed, prime5+uint64(fixed)
		switch fixed {
		case 4:
			value = avalanche(absorbHalf(value, *raw.U32(data, 0)))
		case 8:
			value = avalanche(absorb(value, *raw.U64(data, 0)))
		case 1:
			value = avalanche(absorbByte(value, data[0]))
		default:
			size = t.Length(data)
			value = checksum(data[:size])
		}
		if data = data[size:]; value != b.value {
			sum += avalanche(absorb(row+b.field, value))
		}
	}
	return sum
}

// edgeLists holds a number for each entity's list of targets, and one for its list of sources.
type edgeLists []uint32

// of returns the numbers of the two lists that an edge is in. A symmetric relation has one list for each entity.
func (l *edgeLists) of(t *world.TableImage, row, slots int) (outgoing, incoming *uint32) {
	if *l == nil {
		*l = make(edgeLists, 2*slots)
	}
	from, to := t.Ends(row)
	if t.Definition.Options&schema.Symmetric != 0 {
		return &(*l)[2*from], &(*l)[2*to]
	}
	return &(*l)[2*from], &(*l)[2*to+1]
}

func (l *edgeLists) clear(t *world.TableImage) {
	for row := range t.Targets {
		outgoing, incoming := l.of(t, row, 0)
		*outgoing, *incoming = 0, 0
	}
}
