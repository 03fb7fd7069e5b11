package ecs

// Packable is a *Column of any type, or a Filter made by Exclude.
type Packable interface{ addTo(p *packing) }

type packing struct {
	included []swapper
	excluded []*roster
}

type swapper interface {
	rows() *roster
	swap(a, b int)
}

func (c *Column[T]) addTo(p *packing) { p.included = append(p.included, c) }

func (f Filter) addTo(p *packing) {
	if f.excluded != nil {
		p.excluded = append(p.excluded, f.excluded)
	}
}

// Pack moves the entities that are in all the columns, and are not excluded, to the
// front of each, in the order of the first. Loops over them then find their rows lined
// up. Values keep their stamps, and pointers from a view are void. Other filters are ignored.
func Pack(terms ...Packable) {
	var p packing
	for _, term := range terms {
		term.addTo(&p)
	}
	if len(p.included) == 0 {
		return
	}
	lead, packed := p.included[0].rows(), 0
	for row := range lead.owners {
		o := lead.owners[row]
		if !p.matches(o) {
			continue
		}
		for _, column := range p.included {
			if from := column.rows().row(o); from != packed {
				column.swap(from, packed)
			}
		}
		packed++
	}
}

func (p *packing) matches(o owner) bool {
	for _, column := range p.included[1:] {
		if column.rows().row(o) < 0 {
			return false
		}
	}
	for _, r := range p.excluded {
		if r.row(o) >= 0 {
			return false
		}
	}
	return true
}

func (c *Column[T]) swap(a, b int) {
	r := &c.roster
	r.settle()
	r.ownRows()
	c.ownValues()
	r.set.Swap(a, b)
	r.owners[a], r.owners[b] = r.owners[b], r.owners[a]
	c.values[a], c.values[b] = c.values[b], c.values[a]
	r.loans = 0
}
