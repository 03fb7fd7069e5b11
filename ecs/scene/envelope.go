package scene

import (
	"strings"

	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/raw"
)

const (
	// Version is the version of the format that this release writes. It reads every one up to this.
	Version = 1
	// MaxSize is the most bytes in a scene, a clip or a patch.
	MaxSize = world.MaxImage
)

// The high bit and the line ends show a transfer that took the file for text.
const magic = "\x89PLINTH\r\n\x1a\n\x00"

// Where the header's numbers lie, and the size of the checksum that ends a file.
const (
	versionAt    = len(magic)
	kindAt       = versionAt + 4
	lengthAt     = kindAt + 4
	headerSize   = lengthAt + 4
	checksumSize = 8
)

type kind uint32

const (
	sceneKind kind = iota
	clipKind
	patchKind
)

var kindNames = [...]string{"scene", "clip", "patch"}

//go:noinline
func bad(message string) error { return fault.New(fault.BadScene, message) }

func header(k kind) []byte {
	return schema.AppendU64(schema.AppendU32(append(make([]byte, 0, 512), magic...), Version), uint64(k))
}

// open returns the body of a whole, undamaged file of the wanted kind.
func open(file []byte, wanted kind) ([]byte, error) {
	text, name := raw.Text(file), kindNames[wanted]
	if !strings.HasPrefix(text, magic) && (text == "" || !strings.HasPrefix(magic, text)) {
		return nil, bad("not a Plinth " + name + guess(text))
	}
	if len(file) < headerSize+checksumSize {
		return nil, bad("the " + name + " is cut off, within its header")
	}
	version, found, length := *raw.U32(file, versionAt), kind(*raw.U32(file, kindAt)), int(*raw.U32(file, lengthAt))
	end, problem := len(file)-checksumSize, ""
	switch {
	case version > Version:
		problem = "has format version " + fault.Int(version) + ", and needs a newer release of Plinth"
	case length > len(file):
		problem = "is cut off: it has " + fault.Int(len(file)) + " of " + fault.Int(length) + " bytes"
	case length < len(file):
		problem = "is damaged: " + fault.Int(len(file)-length) + " bytes follow its end"
	case *raw.U64(file, end) != checksum(file[:end]):
		problem = "is damaged: its checksum is wrong"
	case version == 0 || found > patchKind || length > MaxSize:
		problem = "has an impossible header"
	case found != wanted:
		return nil, bad("this is a " + kindNames[found] + ", not a " + name)
	default:
		return file[headerSize:end], nil
	}
	return nil, bad("the " + name + " " + problem)
}

// guess says what a foreign file seems to be.
func guess(text string) string {
	for at := range min(len(text), 8) {
		if strings.HasPrefix(text[at:], magic[1:7]) {
			return ": it was mangled by being transferred or read as text"
		}
	}
	text = strings.TrimPrefix(text, "\ufeff")
	for text != "" && text[0] <= ' ' && text[0] != 0x1f {
		text = text[1:]
	}
	switch {
	case text == "":
		return ": it is empty"
	case text[0] == '{' || text[0] == '[':
		return ": it looks like JSON"
	case text[0] == '<':
		return ": it looks like HTML or XML"
	case strings.HasPrefix(text, "\x1f\x8b"):
		return ": it looks like gzip, so decompress it first"
	}
	return ""
}
