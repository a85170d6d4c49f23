package wire

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
)

// Protocol changes whenever a relay that was built earlier must no longer be used.
const Protocol = "1"

// What both sides know of the inside of a container.
const (
	Work        = "/work"
	Home        = "/home/agent"
	ModelAddr   = "127.0.0.1:8801"
	GatewayAddr = "127.0.0.1:8802"
	GatewayURL  = "http://" + GatewayAddr + "/mcp"
	ProxyAddr   = "127.0.0.1:3128"
	Hostname    = "workstation"
	// UID is unlike a desktop user's, with whom the containers would share the kernel's quota of inotify instances.
	UID = 10001
	// Threads is what the relay may take of the container's limit on processes.
	Threads = 16
)

// Bounds on what an Event holds, and on any message from the relay.
const (
	MaxContent = 1 << 20
	MaxBody    = 64 << 10
	MaxMessage = 2 * MaxContent
)

// Purpose says what a stream carries.
type Purpose byte

// The relay opens the first three, and the host the others.
const (
	ForReports Purpose = iota + 1 // a Hello, then Reports
	ForModel                      // a TCP connection
	ForGateway                    // a TCP connection
	ForPut                        // a list of Files; the answer is a Reply
	ForSync                       // nothing; the answer is a Reply
	ForRun                        // a Command; the answer is Replies up to one that is Done. An end of file kills it
	ForDial                       // a port on the loopback; the answer is a Reply, and then the TCP connection
)

// Hello says that the relay is ready.
type Hello struct{ Protocol string }

// Kinds of Report.
const (
	Wrote   = "wrote"
	Removed = "removed"
	Moved   = "moved"
	Read    = "read"
	Network = "network"
	// Flood is the last report of a relay that has too many files to watch.
	Flood = "flood"
)

// Report is an event. Names are bytes because they need not be UTF-8.
type Report struct {
	Kind          string
	Path, To      []byte `json:",omitempty"`
	Content, Body []byte `json:",omitempty"`
	Cut           bool   `json:",omitempty"`
	Host          string `json:",omitempty"`
	Port          int    `json:",omitempty"`
	Method, URL   string `json:",omitempty"`
}

// File is a change by the host.
type File struct {
	Path, Content      []byte
	Remove, Executable bool
}

// Command is a program with its whole environment.
type Command struct {
	Args, Env []string
	Stdin     []byte
}

// Reply is some of a command's output or, if Done, the end of a request.
type Reply struct {
	Stdout, Stderr []byte `json:",omitempty"`
	Done           bool   `json:",omitempty"`
	// Reports counts all that the relay has sent so far.
	Reports     int    `json:",omitempty"`
	Exit        int    `json:",omitempty"`
	OutOfMemory bool   `json:",omitempty"`
	Error       string `json:",omitempty"`
}

// Send writes one message.
func Send(w io.Writer, message any) error {
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	_, err = w.Write(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), body...))
	return err
}

// Receive reads one message of at most limit bytes.
func Receive(r io.Reader, limit uint32, message any) error {
	var head [4]byte
	if _, err := io.ReadFull(r, head[:]); err != nil {
		return err
	}
	size := binary.BigEndian.Uint32(head[:])
	if size > limit {
		return fmt.Errorf("%w: a message of %d bytes", ErrBound, size)
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(r, body); err != nil {
		return err
	}
	return json.Unmarshal(body, message)
}
