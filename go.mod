module github.com/plinth-ecs/plinth

go 1.27

ignore node_modules
