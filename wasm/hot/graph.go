//go:build js && wasm

package hot

import "github.com/plinth-ecs/plinth/ecs/world"

//go:wasmexport relate
func relate(binding int32, from, to float64, size uint32) int32 {
	tendCollector()
	b := &bindings.items[binding]
	return verdict(b.world.RelateRecord(world.Handle(from), b.relation, world.Handle(to), request[:size]))
}

//go:wasmexport unrelate
func unrelate(binding int32, from, to float64) int32 {
	tendCollector()
	b := &bindings.items[binding]
	return verdict(b.world.Unrelate(world.Handle(from), b.relation, world.Handle(to)))
}

// related replies with the edge's record, if it returns 1.
//
//go:wasmexport related
func related(binding int32, from, to float64) int32 {
	record, found := bindings.items[binding].relation.AppendRecord(replyBuffer[:0], world.Handle(from), world.Handle(to))
	answer(record)
	return verdict(found, nil)
}

//go:wasmexport targets
func targets(binding int32, e float64) int32 {
	return answerList(bindings.items[binding].relation.AppendTargets(replyList[:0], world.Handle(e)), nil)
}

//go:wasmexport sources
func sources(binding int32, e float64) int32 {
	return answerList(bindings.items[binding].relation.AppendSources(replyList[:0], world.Handle(e)), nil)
}

//go:wasmexport referrers
func referrers(id int32, e float64) int32 {
	return answerList(worlds.items[id].AppendReferrers(replyList[:0], world.Handle(e)), nil)
}

//go:wasmexport setParent
func setParent(id int32, child, parent, index float64) int32 {
	return status(worlds.items[id].SetParent(world.Handle(child), world.Handle(parent), int(index)))
}

// indexOf returns -1 for an entity with no place, which is not an error.
//
//go:wasmexport indexOf
func indexOf(id int32, e float64) int32 { return int32(worlds.items[id].IndexOf(world.Handle(e))) }

//go:wasmexport childCount
func childCount(id int32, parent float64) int32 {
	return int32(worlds.items[id].ChildCount(world.Handle(parent)))
}

//go:wasmexport childrenOf
func childrenOf(id int32, parent, start, end float64) int32 {
	return answerList(worlds.items[id].AppendChildren(replyList[:0], world.Handle(parent), int(start), int(end)), nil)
}

//go:wasmexport depthOrder
func depthOrder(id int32, size uint32) int32 {
	return answerList(worlds.items[id].AppendDepthOrder(replyList[:0], requestedHandles(size)), nil)
}

//go:wasmexport propagate
func propagate(local, global int32) int32 {
	b := &bindings.items[local]
	return status(b.world.Propagate(b.component, bindings.items[global].component))
}
