package main

import "github.com/plinth-ecs/plinth/ecs/kernel"

func init() {
	sections = append(sections, func(m *module) {
		var methods []string
		for _, op := range kernel.Operations[kernel.OpNeg:] {
			methods = append(methods, op.Name+" "+op.Operands)
		}
		m.value("OP_FIELD", kernel.OpField)
		m.value("OP_ARG", kernel.OpArg)
		m.value("OP_STORE", kernel.OpStore)
		m.value("OP_FIRST_METHOD", kernel.OpNeg)
		m.value("OP_FIRST_CONDITION", kernel.OpLt)
		m.value("OP_METHODS", methods)
		m.value("MAX_NODES", kernel.MaxNodes)
	})
}
