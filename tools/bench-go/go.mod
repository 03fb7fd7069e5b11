// The native benchmarks are a module of their own, so that programs that import ecs inherit nothing from them.
module github.com/plinth-ecs/plinth/tools/bench-go

go 1.27

require github.com/plinth-ecs/plinth v0.0.0

replace github.com/plinth-ecs/plinth => ../..
