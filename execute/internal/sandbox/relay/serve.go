//go:build linux

package main

import (
	"errors"
	"io"
	"math"
	"net"
	"os"
	"time"

	"vera/execute/internal/sandbox/wire"
)

// server answers the host's requests.
type server struct {
	watcher *watcher
	network *network
	runner  *runner
}

// serve returns when the host has gone.
func serve() error {
	if os.Getpid() != 1 {
		// Anywhere else, killing every other process would reach beyond the sandbox.
		return errors.New("init must be the first process of a container")
	}
	score, err := protect()
	if err != nil {
		return err
	}
	mux := wire.NewMux(wire.RelaySide, os.Stdin, os.Stdout, math.MaxInt64)
	reports := mux.Open(wire.ForReports)
	var s server
	if s.watcher, err = newWatcher(wire.Work, reports); err != nil {
		return err
	}
	go s.watcher.follow()
	if s.network, err = newNetwork(s.watcher.report); err != nil {
		return err
	}
	if s.runner, err = newRunner(score, s.network.dialed); err != nil {
		return err
	}
	for addr, purpose := range map[string]wire.Purpose{wire.ModelAddr: wire.ForModel, wire.GatewayAddr: wire.ForGateway} {
		door, err := net.Listen("tcp4", addr)
		if err != nil {
			return err
		}
		go carry(door, mux, purpose)
	}
	if err := wire.Send(reports, wire.Hello{Protocol: wire.Protocol}); err != nil {
		return err
	}
	for {
		request, err := mux.Accept()
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return nil
		} else if err != nil {
			return err
		}
		go s.answer(request)
	}
}

func (s *server) answer(request *wire.Stream) {
	var reply wire.Reply
	var err error
	switch request.Purpose {
	case wire.ForDial:
		dial(request)
		return
	case wire.ForPut:
		var files []wire.File
		if err = wire.Receive(request, math.MaxUint32, &files); err == nil {
			err = s.watcher.put(files)
		}
	case wire.ForRun:
		var command wire.Command
		if err = wire.Receive(request, math.MaxUint32, &command); err == nil {
			reply, err = s.runner.run(command, request)
			s.network.settle()
		}
	}
	if err != nil {
		reply.Error = err.Error()
	}
	s.network.countUnrouted()
	reply.Done, reply.Reports = true, s.watcher.sync()
	_ = wire.Send(request, reply) // the host may have stopped waiting
	_ = request.Close()
}

// dial connects the host to a server in the container.
func dial(request *wire.Stream) {
	var port int
	var conn *net.TCPConn
	err := wire.Receive(request, wire.MaxMessage, &port)
	if err == nil {
		conn, err = net.DialTCP("tcp4", nil, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: port})
	}
	if err != nil {
		_ = wire.Send(request, wire.Reply{Error: err.Error()}) // the host may have stopped waiting
		_ = request.Close()
		return
	}
	_ = wire.Send(request, wire.Reply{}) // if this fails, join ends at once
	join(conn, request)
}

// carry hands connections to the host. Those past its share of the host's bound wait in the kernel's backlog.
func carry(door net.Listener, mux *wire.Mux, purpose wire.Purpose) {
	slots := make(chan struct{}, wire.MaxOpen/4)
	for {
		slots <- struct{}{}
		conn, err := door.Accept()
		must(err)
		go func() {
			join(conn.(*net.TCPConn), mux.Open(purpose))
			<-slots
		}()
	}
}

func join(conn *net.TCPConn, stream *wire.Stream) {
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		if _, err := io.Copy(stream, conn); err != nil {
			_, _ = io.Copy(io.Discard, conn) // closing with unread data would reset the connection and lose the answer
		}
		_ = stream.CloseWrite()
	}()
	_, _ = io.Copy(conn, stream)
	_ = stream.Close()
	_ = conn.CloseWrite()
	_ = conn.SetReadDeadline(time.Now().Add(time.Second))
	<-sent
	_ = conn.Close()
}
