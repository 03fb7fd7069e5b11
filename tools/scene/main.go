// Command scene checks binary scenes and describes their contents.
//
//	scene FILE...
//
// It exits with 1 if a file is not a sound scene, and with 2 if it is given none.
package main

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/plinth-ecs/plinth/ecs/scene"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
)

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(paths []string, stdout, stderr io.Writer) (status int) {
	if len(paths) == 0 || strings.HasPrefix(paths[0], "-") {
		_, _ = fmt.Fprintln(stderr, "usage: scene FILE...")
		return 2
	}
	for _, path := range paths {
		description, err := describe(path)
		if err == nil {
			_, err = fmt.Fprintf(stdout, "%s: %s", path, description)
		}
		if err != nil {
			_, _ = fmt.Fprintf(stderr, "%s: %s\n", path, printable(err.Error()))
			status = 1
		}
	}
	return status
}

func describe(path string) (string, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	w, err := scene.Load(data)
	if err != nil {
		return "", err
	}
	image, err := w.Image()
	if err != nil {
		return "", err
	}
	var out strings.Builder
	fmt.Fprintf(&out, "bytes %d, entities %d, types %d\n", len(data), w.Len(), len(image.Tables))
	for _, table := range image.Tables {
		fmt.Fprintf(&out, "  %s\n", printable(heading(table)))
		for i, field := range table.Definition.Fields {
			fmt.Fprintf(&out, "    %s, bytes %d\n", printable(field.Name+": "+field.Type.String()), len(table.Fields[i]))
		}
	}
	return out.String(), nil
}

func heading(table world.TableImage) string {
	d, unit := table.Definition, "rows"
	if d.Class == schema.Relation {
		unit = "edges"
	}
	text := fmt.Sprintf("%s %s: %s %d", d.Class, d.Name, unit, len(table.Owners))
	if len(table.Disabled) > 0 {
		text += fmt.Sprintf(", disabled %d", len(table.Disabled))
	}
	if d.Version > 1 {
		text += fmt.Sprintf(", version %d", d.Version)
	}
	for bit, name := range schema.OptionNames {
		if option := schema.Options(1 << bit); d.Options&option == schema.NoUndo {
			text += ", no " + name
		} else if d.Options&option != 0 {
			text += ", " + name
		}
	}
	return text
}

// printable escapes what a terminal would act on, since names come from the file.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsGraphic(r) }) {
		return strconv.QuoteToGraphic(text)
	}
	return text
}
