package wire

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net"
	"sync"
)

// Side keeps the stream numbers of the two ends apart.
type Side uint32

// The two ends of a Mux.
const (
	HostSide Side = iota
	RelaySide
)

// Bounds on the streams that the other side opens.
const (
	MaxOpen   = 256
	maxOpened = 50_000
)

// Mux is one end of a connection. Its reader never waits for a stream's owner, nor for the other side to read.
type Mux struct {
	side Side

	mu      sync.Mutex
	changed *sync.Cond // anything below, or in any stream
	streams map[uint32]*Stream
	next    uint32
	out     []byte
	waiting []*Stream // not yet accepted
	open    int
	opened  int
	err     error
}

// NewMux serves a connection, from which it takes at most budget bytes. After Close the caller closes r and w.
func NewMux(side Side, r io.Reader, w io.Writer, budget int64) *Mux {
	m := &Mux{side: side, next: uint32(side), streams: map[uint32]*Stream{}}
	m.changed = sync.NewCond(&m.mu)
	go func() { m.fail(m.readAll(bufio.NewReaderSize(r, 2*maxPayload), budget)) }()
	go m.writeAll(w)
	return m
}

// Open starts a stream. If the connection has ended, so has the stream.
func (m *Mux) Open(p Purpose) *Stream {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.next += 2
	s := m.add(m.next, p)
	m.send(frame{opOpen, s.id, []byte{byte(p)}})
	return s
}

// Accept waits for a stream that the other side opens.
func (m *Mux) Accept() (*Stream, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(m.waiting) == 0 {
		if m.err != nil {
			return nil, m.err
		}
		m.changed.Wait()
	}
	s := m.waiting[0]
	m.waiting = m.waiting[1:]
	return s, nil
}

// Close ends every stream. What has arrived can still be read.
func (m *Mux) Close() { m.fail(net.ErrClosed) }

func (m *Mux) fail(err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF // a stream that is cut must not look complete
	}
	if m.err == nil {
		m.err = err
	}
	m.changed.Broadcast()
}

func (m *Mux) add(id uint32, p Purpose) *Stream {
	s := &Stream{Purpose: p, mux: m, id: id, credit: window}
	m.streams[id] = s
	return s
}

func (m *Mux) theirs(id uint32) bool { return Side(id%2) != m.side }

func (m *Mux) forget(s *Stream) {
	if m.streams[s.id] == s {
		delete(m.streams, s.id)
		if m.theirs(s.id) {
			m.open--
		}
	}
}

func (m *Mux) send(f frame) {
	if m.err == nil {
		m.out = f.appendTo(m.out)
	}
	m.changed.Broadcast()
}

func (m *Mux) writeAll(w io.Writer) {
	var batch []byte
	for {
		m.mu.Lock()
		for len(m.out) == 0 && m.err == nil {
			m.changed.Wait()
		}
		batch, m.out = m.out, batch[:0]
		ended := m.err != nil
		m.changed.Broadcast()
		m.mu.Unlock()
		if ended {
			return
		}
		// A failed write is left for the reader to find, once it has taken in the other side's last words.
		_, _ = w.Write(batch)
	}
}

func (m *Mux) readAll(r io.Reader, budget int64) error {
	buf := new([maxPayload]byte)
	for {
		f, err := readFrame(r, buf)
		if err != nil {
			return err
		}
		if budget -= int64(headerSize + len(f.payload)); budget < 0 {
			return fmt.Errorf("%w: too many bytes", ErrBound)
		}
		if err := m.take(f); err != nil {
			return err
		}
	}
}

func (m *Mux) take(f frame) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	defer m.changed.Broadcast()
	s := m.streams[f.stream]
	switch {
	case m.err != nil:
		return m.err
	case f.op == opOpen:
		if s != nil || !m.theirs(f.stream) {
			return fmt.Errorf("stream %d cannot be opened", f.stream)
		}
		if m.open == MaxOpen {
			return fmt.Errorf("%w: too many connections at once", ErrBound)
		} else if m.opened == maxOpened && m.side == HostSide {
			return fmt.Errorf("%w: too many connections altogether", ErrBound)
		}
		m.open++
		m.opened++
		m.waiting = append(m.waiting, m.add(f.stream, Purpose(f.payload[0])))
	case s == nil: // closed here while the frame was on its way
	case f.op == opData:
		if s.ended || s.in.Len()+s.owed+len(f.payload) > window {
			return fmt.Errorf("stream %d sent what it had no credit for", f.stream)
		}
		s.in.Write(f.payload)
	case f.op == opCredit:
		n := binary.BigEndian.Uint32(f.payload)
		if n > uint32(window-s.credit) {
			return fmt.Errorf("stream %d gave credit for what was never sent", f.stream)
		}
		s.credit += int(n)
	case f.op == opEnd:
		s.ended = true
	case f.op == opClose:
		s.ended, s.mute = true, true
		m.forget(s)
	}
	return nil
}

// Err says why the connection has ended, if it has.
func (m *Mux) Err() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.err
}
