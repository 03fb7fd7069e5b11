//go:build js && wasm

package hot

import (
	"github.com/plinth-ecs/plinth/ecs/kernel"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

// The wrapper's queries are plain descriptions with nothing to free. What they
// compile to is cached here, and forgotten all at once when there is too much.
const (
	mostStatements = 2048
	mostQueries    = 512
)

// statement is a query with its condition, and an expression to run on it.
type statement struct {
	query       *world.Query
	selection   *world.Selection
	copied      []*world.Component
	where, body *world.Expression
}

var (
	queries    = map[string]*world.Query{}
	tickets    = map[string]float64{}
	statements []statement
	// The ticket of statements[0]. The wrapper prepares again when it holds a lower one.
	firstTicket float64

	batches world.Batches
)

//go:wasmexport firstTicketAddress
func firstTicketAddress() uint32 { return raw.Address(&firstTicket) }

func forgetStatements() {
	firstTicket += float64(len(statements))
	statements = nil
	clear(queries)
	clear(tickets)
}

// prepare returns a ticket for the requested statement, which is a sized filter;
// the optional components; and the inputs and the code of a condition and of a
// body, each of which may be empty. Every list is a count and u32s.
//
//go:wasmexport prepare
func prepare(size uint32) float64 {
	if ticket, ok := tickets[raw.Text(request[:size])]; ok {
		return ticket
	}
	if len(statements) >= mostStatements || len(queries) >= mostQueries {
		forgetStatements()
	}
	r := requested(size)
	s, err := readStatement(&r)
	if err != nil {
		return float64(fail(err))
	}
	ticket := firstTicket + float64(len(statements))
	statements, tickets[string(request[:size])] = append(statements, s), ticket
	return ticket
}

func readStatement(r *schema.Reader) (s statement, err error) {
	key := r.Sized()
	w, filter := readFilter(key)
	q := queries[string(key)]
	if q == nil {
		if q, err = w.Query(filter); err != nil {
			return s, err
		}
		queries[string(key)] = q
	}
	s.query = q
	s.copied = append(append(s.copied, filter.With...), readComponents(r)...)
	if s.where, err = readExpression(r, q); err != nil {
		return s, err
	}
	if s.body, err = readExpression(r, q); err != nil {
		return s, err
	}
	if s.selection = q.All(); s.where != nil {
		s.selection, err = q.Where(s.where)
	}
	return s, err
}

// readFilter takes a world, how many of With must be enabled, With, Without, Related, and then the groups of Any.
func readFilter(encoded []byte) (*hosted, world.Filter) {
	r := schema.Reader{Rest: encoded}
	w := worlds.items[r.U32()]
	enabled := int(r.U32())
	filter := world.Filter{Enabled: true, With: readComponents(&r), Without: readComponents(&r)}
	filter.Exempt = len(filter.With) - enabled
	for _, id := range readWords(&r) {
		filter.Related = append(filter.Related, bindings.items[id].relation)
	}
	for len(r.Rest) > 0 {
		filter.Any = append(filter.Any, readComponents(&r))
	}
	return w, filter
}

func readWords(r *schema.Reader) []uint32 { return raw.As[uint32](r.Bytes(4 * r.Count(4))) }

func readComponents(r *schema.Reader) (components []*world.Component) {
	for _, id := range readWords(r) {
		components = append(components, bindings.items[id].component)
	}
	return components
}

func readExpression(r *schema.Reader, q *world.Query) (x *world.Expression, err error) {
	pairs, code := readWords(r), readWords(r)
	inputs := make([]world.Input, len(pairs)/2)
	for i := range inputs {
		inputs[i] = world.Input{Source: int(pairs[2*i]), Field: int(pairs[2*i+1])}
	}
	if len(code) > 0 {
		x, err = q.Compile(code, inputs)
	}
	return x, err
}

// execute takes the targets, the condition's arguments and the body's. The operand is
// an entity for Contains, and the bits of the written components for Batches.
//
//go:wasmexport execute
func execute(ticket float64, action Action, operand float64) int32 {
	tendCollector()
	s, args := &statements[int(ticket-firstTicket)], raw.As[float64](request)
	for i := range s.query.Targets {
		s.query.Targets[i], args = world.Handle(args[0]), args[1:]
	}
	if s.where != nil {
		args = args[copy(s.where.Args, args):]
	}
	if s.body != nil {
		copy(s.body.Args, args)
	}
	switch action {
	case Count:
		return int32(s.selection.Count())
	case Contains:
		return verdict(s.selection.Contains(world.Handle(operand)), nil)
	case Entities:
		reply = raw.Bytes(s.selection.Entities())
	case Copies:
		return s.answerCopies()
	case Batches:
		batches.Start(s.selection, uint64(operand))
	case Pack:
		s.selection.Pack()
	case Run:
		return status(s.selection.Run(s.body))
	case Min, Max, Sum:
		result, err := s.selection.Reduce(kernel.Min+kernel.Reduction(action-Min), s.body)
		answer(schema.AppendF64(replyBuffer[:0], result))
		return status(err)
	}
	return 0
}

// answerCopies returns a count, and replies with the entities and each component's values.
func (s *statement) answerCopies() int32 {
	selected := s.selection.Entities()
	out, err := replyBuffer[:0], error(nil)
	out = append(out, raw.Bytes(selected)...)
	for _, c := range s.copied {
		if out, err = c.AppendValues(out, selected); err != nil {
			return fail(err)
		}
	}
	answer(out)
	return int32(len(selected))
}

// nextBatch returns the batch's length, zero at the end, and replies with the
// addresses of its entities and of its arrays.
//
//go:wasmexport nextBatch
func nextBatch() int32 {
	if !batches.Next() {
		return 0
	}
	out := schema.AppendU32(replyBuffer[:0], raw.Address(&batches.Entities[0]))
	for _, array := range batches.Arrays {
		out = schema.AppendU32(out, raw.Address(&array[0]))
	}
	answer(out)
	return int32(len(batches.Entities))
}

//go:wasmexport closeBatches
func closeBatches() { batches.Close() }
