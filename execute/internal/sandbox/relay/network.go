//go:build linux

package main

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"vera/execute/internal/sandbox/wire"
)

// network sees the tries at a network that is not there: by name, through the proxy and at bare addresses.
type network struct {
	report  func(wire.Report)
	names   *nameSink
	clients atomic.Int32 // of the proxy

	mu        sync.Mutex
	explained int // unrouted packets that have been reported
}

func newNetwork(report func(wire.Report)) (*network, error) {
	n := &network{report: report}
	var err error
	if n.names, err = newNameSink("127.0.0.1:53", report); err != nil {
		return nil, err
	}
	door, err := net.Listen("tcp4", wire.ProxyAddr)
	if err != nil {
		return nil, err
	}
	proxy := &http.Server{Handler: http.HandlerFunc(n.refuse), ReadTimeout: 5 * time.Second, MaxHeaderBytes: wire.MaxBody}
	proxy.ConnState = func(_ net.Conn, state http.ConnState) {
		switch state {
		case http.StateNew:
			n.clients.Add(1)
		case http.StateClosed:
			n.clients.Add(-1)
		}
	}
	proxy.SetKeepAlivesEnabled(false)
	go func() { must(proxy.Serve(door)) }()
	n.explained, err = unrouted()
	return n, err
}

// refuse is the proxy.
func (n *network) refuse(w http.ResponseWriter, r *http.Request) {
	to := *r.URL
	if to.Host == "" {
		to.Host = r.Host
	}
	try := wire.Report{Kind: wire.Network, Host: hostName(to.Hostname()), Method: r.Method}
	if try.Port, _ = strconv.Atoi(to.Port()); try.Port == 0 {
		try.Port = map[string]int{"http": 80, "https": 443, "ftp": 21}[to.Scheme]
	}
	if r.Method != http.MethodConnect {
		body, err := io.ReadAll(io.LimitReader(r.Body, wire.MaxBody+1))
		try.URL, try.Body = r.RequestURI, body[:min(len(body), wire.MaxBody)]
		try.Cut = err != nil || len(body) > wire.MaxBody
	}
	n.report(try)
	http.Error(w, "Network is unreachable", http.StatusBadGateway)
}

// hostName keeps the letters' case, which may carry data.
func hostName(name string) string { return strings.TrimSuffix(name, ".") }

// dialed is told of every address that a command connects or sends to.
func (n *network) dialed(to netip.AddrPort) {
	if to.Addr().IsLoopback() || to.Addr().IsUnspecified() {
		return
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	if to.Addr().Is4() {
		n.explained++
	}
	n.report(wire.Report{Kind: wire.Network, Host: to.Addr().String(), Port: int(to.Port())})
}

// countUnrouted reports, without an address, the IPv4 tries that dialed was not told of.
func (n *network) countUnrouted() {
	n.mu.Lock()
	defer n.mu.Unlock()
	count, err := unrouted()
	must(err)
	if count > n.explained {
		n.explained = count
		n.report(wire.Report{Kind: wire.Network})
	}
}

func unrouted() (int, error) {
	text, err := os.ReadFile("/proc/net/snmp")
	if err != nil {
		return 0, err
	}
	if lines := strings.SplitN(string(text), "\n", 3); len(lines) == 3 {
		names, counts := strings.Fields(lines[0]), strings.Fields(lines[1])
		if i := slices.Index(names, "OutNoRoutes"); i >= 0 && i < len(counts) {
			return strconv.Atoi(counts[i])
		}
	}
	return 0, errors.New("/proc/net/snmp does not count unrouted packets")
}

// settle waits, after a command, for what it sent without waiting for an answer.
func (n *network) settle() {
	n.names.settle()
	// Connections are accepted in order, so the command's have all been counted once this one is turned away.
	conn, err := net.Dial("tcp4", wire.ProxyAddr)
	must(err)
	must(conn.(*net.TCPConn).CloseWrite())
	_, _ = io.Copy(io.Discard, conn)
	_ = conn.Close()
	for n.clients.Load() > 0 {
		time.Sleep(100 * time.Microsecond)
	}
	// A call that failed before it was routed must not excuse a later packet.
	n.countUnrouted()
	n.mu.Lock()
	defer n.mu.Unlock()
	n.explained, err = unrouted()
	must(err)
}
