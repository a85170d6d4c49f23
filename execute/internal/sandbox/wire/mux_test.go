package wire

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

func pair(t *testing.T) (host, relay *Mux) {
	fromHost, toRelay := io.Pipe()
	fromRelay, toHost := io.Pipe()
	host, relay = NewMux(HostSide, fromRelay, toRelay, math.MaxInt64), NewMux(RelaySide, fromHost, toHost, math.MaxInt64)
	t.Cleanup(func() { _, _ = toHost.Close(), toRelay.Close() })
	return host, relay
}

func TestAStalledStreamHoldsUpNoOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, relay := pair(t)
		go func() {
			for s, err := host.Accept(); err == nil; s, err = host.Accept() {
				if s.Purpose == ForModel {
					go func() { _, _ = io.Copy(s, s); _ = s.Close() }()
				}
			}
		}()
		stalled := relay.Open(ForGateway)
		_ = stalled.SetDeadline(time.Now().Add(time.Second))
		if n, err := stalled.Write(make([]byte, 2*window)); n != window || !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("a stream that nobody reads took %d bytes: %v", n, err)
		}
		var all sync.WaitGroup
		for range 20 {
			all.Go(func() {
				s, sent := relay.Open(ForModel), make([]byte, 3*window+1)
				_, _ = rand.Read(sent)
				go func() { _, _ = s.Write(sent); _ = s.CloseWrite() }()
				if got, err := io.ReadAll(s); err != nil || !bytes.Equal(got, sent) {
					t.Errorf("%d of %d bytes came back: %v", len(got), len(sent), err)
				}
			})
		}
		all.Wait()
	})
}

func TestADeadlineEndsAWaitingRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		host, _ := pair(t)
		s := host.Open(ForSync)
		time.AfterFunc(time.Second, func() { _ = s.SetReadDeadline(time.Unix(1, 0)) })
		if _, err := s.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Error(err)
		}
	})
}

func encode(frames ...frame) (b []byte) {
	for _, f := range frames {
		b = f.appendTo(b)
	}
	return b
}

func opening(id uint32) frame { return frame{opOpen, id, []byte{byte(ForModel)}} }

// hear returns a Mux that has taken in all it will of input, and the streams that were opened.
func hear(input []byte, budget int64) (*Mux, []*Stream, error) {
	m := NewMux(HostSide, bytes.NewReader(input), io.Discard, budget)
	var streams []*Stream
	for {
		s, err := m.Accept()
		if err != nil {
			return m, streams, err
		}
		streams = append(streams, s)
	}
}

func TestACutStreamKeepsItsDataAndDoesNotLookComplete(t *testing.T) {
	_, streams, _ := hear(encode(opening(1), frame{opData, 1, []byte("last words")}), 100)
	if got, err := io.ReadAll(streams[0]); string(got) != "last words" || !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("%q, %v", got, err)
	}
}

func TestBadInput(t *testing.T) {
	full := frame{opData, 1, make([]byte, maxPayload)}
	var many, churn []frame
	for i := range uint32(maxOpened + 1) {
		many = append(many, opening(2*i+1))
		churn = append(churn, opening(1), frame{op: opClose, stream: 1})
	}
	for want, input := range map[string][]byte{
		"malformed frame: op 104 with 544698226 bytes":  []byte("hello world"),
		"malformed frame: op 2 with 32769 bytes":        encode(frame{opData, 1, make([]byte, maxPayload+1)}),
		"malformed frame: op 3 with 0 bytes":            encode(frame{op: opCredit}),
		"stream 1 cannot be opened":                     encode(opening(1), opening(1)),
		"stream 2 cannot be opened":                     encode(opening(2)),
		"stream 1 sent what it had no credit for":       append(encode(opening(1)), bytes.Repeat(encode(full), window/maxPayload+1)...),
		"stream 1 gave credit for what was never sent":  encode(opening(1), frame{opCredit, 1, []byte{0, 0, 0, 1}}),
		"past a bound: too many connections at once":    encode(many[:MaxOpen+1]...),
		"past a bound: too many connections altogether": encode(churn...),
		"past a bound: too many bytes":                  encode(slices.Repeat([]frame{full}, 33)...),
	} {
		if _, _, err := hear(input, 1<<20); err.Error() != want {
			t.Errorf("got %q, want %q", err, want)
		}
	}
}

func TestMessages(t *testing.T) {
	var b bytes.Buffer
	var got Report
	for range 2 {
		if err := Send(&b, Report{Path: []byte("\xff")}); err != nil {
			t.Fatal(err)
		}
	}
	if err := Receive(&b, 100, &got); err != nil || string(got.Path) != "\xff" {
		t.Errorf("%q, %v", got.Path, err)
	}
	if err := Receive(&b, 5, &got); !errors.Is(err, ErrBound) {
		t.Error(err)
	}
}

// Whatever arrives, the Mux ends, and holds no more than it was sent or may hold.
func FuzzMux(f *testing.F) {
	f.Add(encode(opening(1), frame{opData, 1, []byte("data")}, frame{op: opEnd, stream: 1}, frame{op: opClose, stream: 1}))
	f.Add(encode(opening(3), frame{opCredit, 3, []byte{0, 0, 0, 0}}, frame{opData, 5, []byte("lost")}))
	f.Fuzz(func(t *testing.T, input []byte) {
		m, streams, _ := hear(input, math.MaxInt64)
		if m.open < 0 || m.open > MaxOpen || m.open != len(m.streams) {
			t.Errorf("%d streams counted, %d held", m.open, len(m.streams))
		}
		for _, s := range streams {
			if data, _ := io.ReadAll(s); len(data) > window || !subsequence(data, input) {
				t.Errorf("stream %d gave %q", s.id, data)
			}
		}
	})
}

func subsequence(part, whole []byte) bool {
	for _, b := range whole {
		if len(part) > 0 && part[0] == b {
			part = part[1:]
		}
	}
	return len(part) == 0
}
