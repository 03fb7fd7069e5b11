package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/plinth-ecs/plinth/ecs"
)

type vector struct{ X, Y float32 }

// The components. All but the tag hold a vector.
const (
	position = iota
	velocity
	force
	drag
	hidden
	components
)

// entrant is a world. Each timed job is one method, so that no loop calls through the interface.
type entrant interface {
	// spawn adds n entities with the first few components, each {1, 2}, and appends them to out.
	spawn(out []ecs.Entity, n, components int) []ecs.Entity
	despawn(entities []ecs.Entity)
	add(entities []ecs.Entity, component int)
	remove(entities []ecs.Entity, component int)
	// pack does what can be done beforehand to speed up loops.
	pack()
	// move adds velocity to position.
	move()
	// push adds velocity, force and drag to position, unless the entity is hidden.
	push()
	// weigh sums the entities' positions, each with a weight by its place in the list.
	weigh(entities []ecs.Entity) float64
}

// state is an entrant with its entities, which are in the same order for all.
type state struct {
	entrant
	entities, shuffled []ecs.Entity
	answer             float64
}

type raceCase struct {
	name, work string
	// Whether the entrant that loops by batches differs from the one that loops by views.
	loops   bool
	prepare []func(*state)
	run     func(*state)
}

// hideSome hides one entity in eight.
func hideSome(s *state) { s.add(s.shuffled[:len(s.shuffled)/8], hidden) }

// churn takes each component from a different half of the entities and gives it back, which shuffles its rows.
func churn(s *state) {
	for component := range hidden {
		half := shuffle(s.entities, uint64(component))[:len(s.entities)/2]
		s.remove(half, component)
		s.add(half, component)
	}
}

// stir changes which rows there are, as a frame of a game does.
func stir(s *state) {
	s.remove(s.entities[:1], velocity)
	s.add(s.entities[:1], velocity)
}

func pack(s *state) { s.pack() }

func move(s *state) { s.move() }

func push(s *state) { s.push() }

func steps(prepare ...func(*state)) []func(*state) { return prepare }

var raceCases = []raceCase{
	{"two", "lined up", true, nil, move},
	{"two", "churned", true, steps(churn), move},
	{"two", "churned, and changing", true, steps(churn), func(s *state) { stir(s); s.move() }},
	{"two", "churned, then packed", true, steps(churn, pack), move},
	{"four", "one in eight excluded", true, steps(hideSome), push},
	{"four", "the same, churned", true, steps(hideSome, churn), push},
	{"four", "the same, then packed", true, steps(hideSome, churn, pack), push},
	{"create", "spawn with two, despawn", false, nil, func(s *state) {
		s.shuffled = s.spawn(s.shuffled[:0], len(s.entities), 2)
		s.answer += s.weigh(s.shuffled[:10])
		s.despawn(s.shuffled)
	}},
	{"attach", "remove one of four, add it", false, nil, func(s *state) {
		s.remove(s.entities, position)
		s.add(s.entities, position)
	}},
	{"attach", "the same, shuffled", false, nil, func(s *state) {
		s.remove(s.shuffled, position)
		s.add(s.shuffled, position)
	}},
	{"access", "read one, shuffled", false, nil, func(s *state) { s.answer += s.weigh(s.shuffled) }},
}

func shuffle[T any](items []T, seed uint64) []T {
	shuffled := make([]T, len(items))
	for i, from := range rand.New(rand.NewPCG(seed, 1)).Perm(len(items)) {
		shuffled[i] = items[from]
	}
	return shuffled
}

// race prints each case's times, and fails if the entrants' worlds come to differ.
func race(o options, report func(string)) error {
	cases, err := choose(raceCases, o.cases, func(c raceCase) string { return c.name })
	if err != nil {
		return err
	}
	report("Nanoseconds an entity. In brackets, Plinth's speed over that of archetype tables of plain slices.")
	report(fmt.Sprintf("%-35s %8s %8s %16s %16s", "", "entities", "tables", "Plinth", "by batches"))
	for _, c := range cases {
		for _, n := range o.sizes {
			entrants := []entrant{&tables{}, &columns{}}
			if c.loops {
				entrants = append(entrants, &batched{})
			}
			times, err := c.time(entrants, n, o)
			if err != nil {
				return err
			}
			line := fmt.Sprintf("%-7s %-27s %8d %8s", c.name, c.work, n, figure(times[0]/float64(n)))
			for _, time := range times[1:] {
				line += fmt.Sprintf(" %8s (%.2f×)", figure(time/float64(n)), times[0]/time)
			}
			report(line)
		}
	}
	return nil
}

func (c raceCase) time(entrants []entrant, n int, o options) ([]float64, error) {
	var states []*state
	var jobs []func()
	for _, e := range entrants {
		s := &state{entrant: e, entities: e.spawn(nil, n, hidden)}
		s.shuffled = shuffle(s.entities, 9)
		for _, step := range c.prepare {
			step(s)
		}
		states, jobs = append(states, s), append(jobs, func() { c.run(s) })
	}
	times := fastest(o.patience, jobs...)
	for _, s := range states {
		if s.answer += s.weigh(s.entities); s.answer != states[0].answer {
			return nil, fmt.Errorf("%s, %s: %T gives %v, and the tables %v", c.name, c.work, s.entrant, s.answer, states[0].answer)
		}
	}
	return times, nil
}
