// Package wire is what the host and the relay say to each other over a container's standard streams. It is compiled
// into the relay, so it imports the standard library only.
//
// A [Mux] carries many streams, each with its own flow control, so one that stalls holds up no other.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
)

// ErrBound says that the other side sent more than it may.
var ErrBound = errors.New("past a bound")

const (
	headerSize = 9
	maxPayload = 32 << 10
	// window is how much of a stream may be sent and not yet read.
	window = 256 << 10
)

type op byte

const (
	opOpen   op = iota + 1 // the payload is the stream's Purpose
	opData                 // the payload is data
	opCredit               // the payload counts the bytes read since the last credit
	opEnd                  // no more data, but the sender still reads
	opClose                // the sender has forgotten the stream
)

type frame struct {
	op      op
	stream  uint32
	payload []byte
}

func (f frame) appendTo(b []byte) []byte {
	b = append(b, byte(f.op))
	b = binary.BigEndian.AppendUint32(b, f.stream)
	b = binary.BigEndian.AppendUint32(b, uint32(len(f.payload)))
	return append(b, f.payload...)
}

// readFrame returns a frame whose payload has the right size for its op, and lives in buf.
func readFrame(r io.Reader, buf *[maxPayload]byte) (frame, error) {
	if _, err := io.ReadFull(r, buf[:headerSize]); err != nil {
		return frame{}, err
	}
	f := frame{op: op(buf[0]), stream: binary.BigEndian.Uint32(buf[1:])}
	size := binary.BigEndian.Uint32(buf[5:])
	var fits bool
	switch f.op {
	case opOpen:
		fits = size == 1
	case opData:
		fits = size > 0 && size <= maxPayload
	case opCredit:
		fits = size == 4
	case opEnd, opClose:
		fits = size == 0
	}
	if !fits {
		return frame{}, fmt.Errorf("malformed frame: op %d with %d bytes", f.op, size)
	}
	f.payload = buf[:size]
	_, err := io.ReadFull(r, f.payload)
	return f, err
}
