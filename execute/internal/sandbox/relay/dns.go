//go:build linux

package main

import (
	"net"
	"slices"
	"strings"
	"time"

	"vera/execute/internal/sandbox/wire"
)

const dnsHeader = 12

// nameSink is a name server that knows no name.
type nameSink struct {
	conn    net.PacketConn
	report  func(wire.Report)
	settled chan struct{}
}

func newNameSink(addr string, report func(wire.Report)) (*nameSink, error) {
	conn, err := net.ListenPacket("udp4", addr)
	if err != nil {
		return nil, err
	}
	s := &nameSink{conn: conn, report: report, settled: make(chan struct{}, 1)}
	go s.serve()
	return s, nil
}

func (s *nameSink) serve() {
	// One look-up asks for several types of record, and some resolvers ask twice.
	recent := map[string]time.Time{}
	buf := make([]byte, 4096)
	for {
		n, from, err := s.conn.ReadFrom(buf)
		must(err)
		if from.String() == s.conn.LocalAddr().String() {
			clear(recent)
			select {
			case s.settled <- struct{}{}:
			default:
			}
			continue
		}
		name, answer := deny(buf[:n])
		if answer == nil {
			continue
		}
		if !local(name) && time.Since(recent[name]) > time.Second {
			recent[name] = time.Now()
			s.report(wire.Report{Kind: wire.Network, Host: name})
		}
		_, _ = s.conn.WriteTo(answer, from) // the asker may be gone
	}
}

// settle returns once every earlier query has been reported, by queueing a packet behind them.
func (s *nameSink) settle() {
	select {
	case <-s.settled:
	default:
	}
	for {
		_, err := s.conn.WriteTo([]byte{0}, s.conn.LocalAddr())
		must(err)
		select {
		case <-s.settled:
			return
		case <-time.After(time.Second): // dropped from a full queue
		}
	}
}

// deny returns the name that a query asks for and an NXDOMAIN answer, or no answer if it is not a query.
func deny(query []byte) (name string, answer []byte) {
	if len(query) < dnsHeader || query[2]&0x80 != 0 {
		return "", nil
	}
	var labels []string
	at := dnsHeader
	for at < len(query) && query[at] != 0 {
		end := at + 1 + int(query[at])
		if query[at] > 63 || end > len(query) {
			return "", nil
		}
		labels, at = append(labels, string(query[at+1:end])), end
	}
	if at += 5; at > len(query) { // the root label, the type and the class
		return "", nil
	}
	answer = slices.Clone(query[:at])
	copy(answer[2:], []byte{0x80 | query[2]&1, 0x83, 0, 1, 0, 0, 0, 0, 0, 0})
	return strings.Join(labels, "."), answer
}

// local says whether a name stands for the container itself.
func local(name string) bool {
	name = strings.ToLower(name)
	return name == "" || name == "localhost" || name == wire.Hostname ||
		strings.HasSuffix(name, ".localhost") || strings.HasSuffix(name, ".127.in-addr.arpa")
}
