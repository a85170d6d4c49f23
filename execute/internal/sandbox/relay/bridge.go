//go:build linux

package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

const maxLine = 64 << 20

// bridge turns MCP on standard streams into MCP over streamable HTTP.
type bridge struct {
	url    string
	client http.Client

	mu               sync.Mutex
	out              io.Writer
	session, version string
}

// message has the parts of a JSON-RPC message that HTTP repeats in headers.
type message struct {
	ID     json.RawMessage
	Method string
	Params struct {
		Name, URI string
		Meta      struct {
			Version string `json:"io.modelcontextprotocol/protocolVersion"`
		} `json:"_meta"`
	}
	Result struct{ ProtocolVersion string }
}

// runBridge returns when in has ended and every call has its answer.
func runBridge(url string, in io.Reader, out io.Writer) error {
	b := &bridge{url: url, out: out, client: http.Client{Transport: &http.Transport{}}} // with no proxy
	listening, stop := context.WithCancel(context.Background())
	defer stop()
	var calls sync.WaitGroup
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		line := bytes.Clone(bytes.TrimSpace(lines.Bytes()))
		var m message
		_ = json.Unmarshal(line, &m) // the gateway judges what is malformed
		switch {
		case len(line) == 0:
		case m.Method == "subscriptions/listen": // answered only when it ends
			go b.post(listening, m, line)
		case m.ID != nil && m.Method != "" && m.Method != "initialize":
			calls.Go(func() { b.post(context.Background(), m, line) })
		default: // what follows depends on it
			b.post(context.Background(), m, line)
		}
		if m.Method == "notifications/initialized" {
			// A gateway need not offer a stream for its own notifications.
			go func() { _, _ = b.exchange(listening, http.MethodGet, message{}, nil) }()
		}
	}
	calls.Wait()
	return lines.Err()
}

// post answers a call itself if the gateway does not, or the client would wait for ever.
func (b *bridge) post(ctx context.Context, m message, line []byte) {
	answered, err := b.exchange(ctx, http.MethodPost, m, line)
	if !answered && m.ID != nil && m.Method != "" && ctx.Err() == nil {
		text, _ := json.Marshal(cmp.Or(err, errors.New("the server did not answer")).Error())
		b.deliver(fmt.Appendf(nil, `{"jsonrpc":"2.0","id":%s,"error":{"code":-32603,"message":%s}}`, m.ID, text))
	}
}

func (b *bridge) exchange(ctx context.Context, verb string, m message, body []byte) (answered bool, err error) {
	request, err := http.NewRequestWithContext(ctx, verb, b.url, bytes.NewReader(body))
	if err != nil {
		return false, err
	}
	b.mu.Lock()
	for name, value := range map[string]string{
		"Content-Type": "application/json", "Accept": "application/json, text/event-stream",
		"Mcp-Session-Id": b.session, "Mcp-Protocol-Version": cmp.Or(m.Params.Meta.Version, b.version),
		"Mcp-Method": m.Method, "Mcp-Name": cmp.Or(m.Params.Name, m.Params.URI),
	} {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	b.mu.Unlock()
	response, err := b.client.Do(request)
	if err != nil {
		return false, err
	}
	defer func() { _ = response.Body.Close() }()
	if m.Method == "initialize" {
		b.mu.Lock()
		b.session = response.Header.Get("Mcp-Session-Id")
		b.mu.Unlock()
	}
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return b.deliverEvents(response.Body)
	}
	text, err := io.ReadAll(io.LimitReader(response.Body, maxLine))
	if err != nil || b.deliver(text) {
		return err == nil, err
	}
	return false, fmt.Errorf("%s: %s", response.Status, bytes.TrimSpace(text))
}

func (b *bridge) deliverEvents(stream io.Reader) (answered bool, err error) {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, maxLine)
	var data []byte
	for lines.Scan() {
		if part, ok := bytes.CutPrefix(lines.Bytes(), []byte("data:")); ok {
			data = append(append(data, part...), '\n')
		} else if len(lines.Bytes()) == 0 {
			answered = b.deliver(data) || answered
			data = nil
		}
	}
	return answered, lines.Err()
}

// deliver prints text on one line if it is a message, and says whether it is an answer.
func (b *bridge) deliver(text []byte) bool {
	var line bytes.Buffer
	var m message
	if json.Compact(&line, text) != nil {
		return false
	}
	_ = json.Unmarshal(text, &m) // a field of another type is left empty
	if m.ID == nil && m.Method == "" {
		return false
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.version = cmp.Or(m.Result.ProtocolVersion, b.version)
	_, _ = b.out.Write(append(line.Bytes(), '\n')) // a client that has left closes the input too
	return m.Method == ""
}
