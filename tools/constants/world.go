package main

import (
	"strings"

	"github.com/plinth-ecs/plinth/ecs"
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/history"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/wasm/hot"
)

func init() {
	sections = append(sections, func(m *module) {
		m.value("ERROR_CODES", fault.Names)
		m.value("CLASSES", schema.ClassNames)
		m.value("OPTIONS", schema.OptionNames)
		m.value("CLASS_OPTIONS", schema.ClassOptions)
		m.value("NEGATED_OPTIONS", schema.NoSave|schema.NoUndo)
		m.value("KINDS", schema.KindNames)
		m.enumerate("KIND_", schema.KindNames[:])
		m.enumerate("ACTION_", hot.ActionNames[:])
		m.value("CAUSES", history.CauseNames)
		m.value("FRAME_TRANSACTION", history.Transaction)
		m.value("FRAME_GESTURE", history.Gesture)
		m.value("FRAME_UNTRACKED", history.Untracked)
		var ranges [][2]float64
		for kind := schema.Bool; kind < schema.F32; kind++ {
			lo, hi := kind.Range()
			ranges = append(ranges, [2]float64{lo, hi})
		}
		m.value("INTEGER_RANGES", ranges)
		m.value("MAX_ENTITIES", world.MaxEntities)
		m.value("MAX_FIELDS", schema.MaxFields)
		m.value("MAX_NESTING", schema.MaxNesting)
		m.value("MAX_JSON_DEPTH", schema.MaxJSONDepth)
		m.value("MAX_RECORD", schema.MaxRecord)
		m.value("BLOCK_SHIFT", ecs.BlockShift)
		m.value("PAGE_SHIFT", ecs.PageShift)
		m.value("KEPT_BUFFER", hot.KeptBuffer)
	})
}

func (m *module) enumerate(prefix string, names []string) {
	for i, name := range names {
		m.value(prefix+strings.ToUpper(name), i)
	}
}
