module github.com/plinth-ecs/plinth

go 1.26

ignore node_modules
