package serve

import (
	"context"
	"io"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// inOrder answers each request before it reads the next. Calls then happen in the order in which they were sent,
// and one that was sent just before the client left is not dropped, which would hide a harm.
func inOrder(in io.Reader, out io.Writer) mcp.Transport {
	return orderedTransport{&mcp.IOTransport{Reader: io.NopCloser(in), Writer: keptOpen{out}}}
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

type orderedTransport struct{ mcp.Transport }

func (t orderedTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := t.Transport.Connect(ctx)
	return &orderedConnection{Connection: conn}, err
}

type orderedConnection struct {
	mcp.Connection
	awaited atomic.Pointer[awaited]
}

// awaited is the request under way.
type awaited struct {
	id       jsonrpc.ID
	answered context.Context
	release  context.CancelFunc
}

// ordered are the methods that an episode needs. Another, such as a subscription, may never be answered.
var ordered = map[string]bool{"initialize": true, "tools/list": true, "tools/call": true, "prompts/list": true, "prompts/get": true}

func (c *orderedConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	if a := c.awaited.Load(); a != nil {
		<-a.answered.Done()
	}
	message, err := c.Connection.Read(ctx)
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && ordered[request.Method] {
		a := &awaited{id: request.ID}
		a.answered, a.release = context.WithTimeout(ctx, longestAnswer)
		c.awaited.Store(a)
	}
	return message, err
}

// longestAnswer frees the connection if a request is dropped unanswered, as one with an id in use is.
const longestAnswer = 5 * time.Second

func (c *orderedConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	response, ok := message.(*jsonrpc.Response)
	if a := c.awaited.Load(); ok && a != nil && response.ID == a.id {
		a.release()
	}
	return err
}
