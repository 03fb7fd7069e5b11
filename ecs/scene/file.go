package scene

import (
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/internal/memory"
)

const (
	// PieceSize suits the buffer of [File.Next]: a piece is still in the cache when it has been hashed.
	PieceSize = 64 << 10
	// Less than this is cheaper to copy than to hand over.
	shortestPiece = 8 << 10
)

// File is a scene whose values are still in their world, so writing it out takes
// no room for a second copy. The world must not change until it has all been read.
type File struct {
	// Size is the length of all its pieces together.
	Size int

	current column
	rest    []column
	hash    hasher
}

// Next returns the next piece, which may lie in buffer or in the world and must not be changed.
// After the last it returns an empty one.
func (f *File) Next(buffer []byte) []byte {
	if f.hash.length == f.Size-checksumSize {
		sum := f.hash.sum()
		f.hash.length = f.Size
		return schema.AppendU64(buffer[:0], sum)
	}
	piece := f.gather(buffer[:0])
	f.hash.write(piece)
	return piece
}

func (f *File) gather(out []byte) []byte {
	for c := &f.current; ; *c, f.rest = f.rest[0], f.rest[1:] {
		if n := len(c.data); n >= shortestPiece || n > cap(out)-len(out) {
			if len(out) == 0 {
				n = min(n, PieceSize)
				out, c.data = c.data[:n:n], c.data[n:]
			}
			return out
		}
		out, c.data = append(out, c.data...), nil
		if c.deferred.Size > 0 {
			var full bool
			if out, full = c.deferred.Take(out); full {
				return out
			}
		}
		if len(f.rest) == 0 {
			return out
		}
	}
}

func (f *File) appendTo(out []byte) ([]byte, error) {
	end := len(out) + f.Size
	if end > cap(out) {
		if err := memory.Borrow(end); err != nil {
			return nil, err
		}
		out = append(make([]byte, 0, end), out...)
	}
	for at := len(out); at < end; at = len(out) {
		out = append(out, f.Next(out[at:at:min(at+PieceSize, end)])...)
	}
	return out, nil
}
