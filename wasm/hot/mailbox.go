//go:build js && wasm

package hot

import (
	"github.com/plinth-ecs/plinth/ecs/fault"
	"github.com/plinth-ecs/plinth/ecs/schema"
	"github.com/plinth-ecs/plinth/ecs/world"
	"github.com/plinth-ecs/plinth/internal/memory"
	"github.com/plinth-ecs/plinth/internal/raw"
)

const smallRequest = 16 << 10

var (
	request = make([]byte, smallRequest)
	// reply may point into a world, or at one of the buffers below.
	reply       []byte
	replyBuffer []byte
	replyList   []world.Handle
)

//go:wasmexport requestAddress
func requestAddress() uint32 { return raw.Address(&request) }

//go:wasmexport replyAddress
func replyAddress() uint32 { return raw.Address(&reply) }

//go:wasmexport movesAddress
func movesAddress() uint32 { return raw.Address(&memory.Moves) }

// growRequest keeps what the buffer holds.
//
//go:wasmexport growRequest
func growRequest(size float64) int32 {
	capacity := memory.Capacity(len(request), int(min(size, memory.Limit)))
	if size > memory.Limit {
		return fail(fault.New(fault.Limit, "one call may pass at most 1 GiB"))
	}
	if err := memory.Borrow(capacity); err != nil {
		return fail(err)
	}
	request = memory.Exactly(request, capacity)
	return 0
}

//go:wasmexport dropBuffers
func dropBuffers() {
	if len(request) > KeptBuffer {
		request = memory.Exactly([]byte(nil), smallRequest)
	}
	reply, replyBuffer, replyList = nil, nil, nil
}

//go:wasmexport liveBytes
func liveBytes() float64 {
	dropBuffers()
	return float64(memory.Live())
}

// requested returns a reader of the request's first size bytes.
func requested(size uint32) schema.Reader { return schema.Reader{Rest: request[:size]} }

func requestedHandles(size uint32) []world.Handle { return raw.As[world.Handle](request[:size]) }

// answer makes a buffer built on replyBuffer[:0] the reply.
func answer(buffer []byte) int32 {
	replyBuffer, reply = buffer, buffer
	return 0
}

// answerList makes a list built on replyList[:0] the reply.
func answerList(list []world.Handle, err error) int32 {
	replyList, reply = list, raw.Bytes(list)
	return status(err)
}

func answerWords(words ...uint32) int32 { return answer(append(replyBuffer[:0], raw.Bytes(words)...)) }

func fail(err error) int32 {
	reply = raw.View(err.Error())
	return -int32(fault.CodeOf(err))
}

func status(err error) int32 {
	if err == nil {
		return 0
	}
	return fail(err)
}

// verdict returns 1 for yes and 0 for no, unless the call failed.
func verdict(yes bool, err error) int32 {
	if yes && err == nil {
		return 1
	}
	return status(err)
}
