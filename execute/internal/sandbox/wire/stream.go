package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"time"
)

// Stream is a [net.Conn] within a Mux.
type Stream struct {
	Purpose Purpose

	mux    *Mux // its lock guards the rest
	id     uint32
	in     bytes.Buffer
	owed   int  // read, and not yet credited
	credit int  // may be sent
	ended  bool // nothing more will arrive
	mute   bool // nothing more may be sent
	closed bool

	readBy, writeBy deadline
}

func (s *Stream) Read(p []byte) (int, error) {
	m := s.mux
	m.mu.Lock()
	defer m.mu.Unlock()
	for {
		switch {
		case s.closed:
			return 0, net.ErrClosed
		case s.readBy.passed():
			return 0, os.ErrDeadlineExceeded
		case s.in.Len() > 0:
			n, _ := s.in.Read(p)
			if s.owed += n; s.owed >= window/4 && !s.ended {
				m.send(frame{opCredit, s.id, binary.BigEndian.AppendUint32(nil, uint32(s.owed))})
				s.owed = 0
			}
			return n, nil
		case s.ended:
			return 0, io.EOF
		case m.err != nil:
			return 0, m.err
		}
		m.changed.Wait()
	}
}

func (s *Stream) Write(p []byte) (int, error) {
	m := s.mux
	m.mu.Lock()
	defer m.mu.Unlock()
	sent := 0
	for sent < len(p) {
		switch {
		case m.err != nil:
			return sent, m.err
		case s.mute:
			return sent, io.ErrClosedPipe
		case s.writeBy.passed():
			return sent, os.ErrDeadlineExceeded
		case s.credit == 0 || len(m.out) >= window:
			m.changed.Wait()
		default:
			n := min(len(p)-sent, s.credit, maxPayload)
			m.send(frame{opData, s.id, p[sent : sent+n]})
			s.credit -= n
			sent += n
		}
	}
	return sent, nil
}

// CloseWrite gives the other side an end of file. It never blocks.
func (s *Stream) CloseWrite() error {
	s.mux.mu.Lock()
	defer s.mux.mu.Unlock()
	if !s.mute {
		s.mute = true
		s.mux.send(frame{op: opEnd, stream: s.id})
	}
	return nil
}

// Close never blocks. The other side can still read what was written.
func (s *Stream) Close() error {
	s.mux.mu.Lock()
	defer s.mux.mu.Unlock()
	if !s.closed {
		s.closed, s.mute, s.in = true, true, bytes.Buffer{}
		s.mux.forget(s)
		s.mux.send(frame{op: opClose, stream: s.id})
	}
	return nil
}

// LocalAddr is loopback, where the program believes the other end to be.
func (s *Stream) LocalAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }

// RemoteAddr is loopback too.
func (s *Stream) RemoteAddr() net.Addr { return s.LocalAddr() }

// SetDeadline sets both deadlines.
func (s *Stream) SetDeadline(t time.Time) error {
	return errors.Join(s.SetReadDeadline(t), s.SetWriteDeadline(t))
}

// SetReadDeadline also ends a Read that is waiting, which an HTTP server relies on.
func (s *Stream) SetReadDeadline(t time.Time) error {
	s.readBy.set(s.mux, t)
	return nil
}

// SetWriteDeadline also ends a Write that is waiting.
func (s *Stream) SetWriteDeadline(t time.Time) error {
	s.writeBy.set(s.mux, t)
	return nil
}

type deadline struct {
	at    time.Time
	timer *time.Timer
}

func (d *deadline) passed() bool { return !d.at.IsZero() && !time.Now().Before(d.at) }

func (d *deadline) set(m *Mux, at time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if d.timer != nil {
		d.timer.Stop()
	}
	if d.at = at; !at.IsZero() {
		d.timer = time.AfterFunc(time.Until(at), func() {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.changed.Broadcast()
		})
	}
}
