//go:build linux

package main

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestBridge(t *testing.T) {
	type text struct {
		Text string `json:"text"`
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "world"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "shout"}, func(_ context.Context, _ *mcp.CallToolRequest, in text) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: strings.ToUpper(in.Text)}}}, nil, nil
	})
	for name, options := range map[string]*mcp.StreamableHTTPOptions{"sessions": nil, "stateless": {Stateless: true, JSONResponse: true}} {
		for _, version := range []string{"", "2025-06-18"} {
			t.Run(name+version, func(t *testing.T) {
				gateway := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, options))
				defer gateway.Close()
				stdin, toBridge := io.Pipe()
				fromBridge, stdout := io.Pipe()
				ended := make(chan error, 1)
				go func() { ended <- runBridge(gateway.URL, stdin, stdout) }()
				session, err := mcp.NewClient(&mcp.Implementation{Name: "agent"}, nil).
					Connect(t.Context(), &mcp.IOTransport{Reader: fromBridge, Writer: toBridge}, &mcp.ClientSessionOptions{ProtocolVersion: version})
				if err != nil {
					t.Fatal(err)
				}
				long := strings.Repeat("a\n", 100_000)
				result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: "shout", Arguments: text{long}})
				if err != nil || result.Content[0].(*mcp.TextContent).Text != strings.ToUpper(long) {
					t.Errorf("the call: %v", err)
				}
				_ = session.Close()
				if err := <-ended; err != nil {
					t.Error(err)
				}
			})
		}
	}
}

func TestBridgeAnswersForAFailingGateway(t *testing.T) {
	gateway := httptest.NewServer(http.NotFoundHandler())
	defer gateway.Close()
	var out bytes.Buffer
	err := runBridge(gateway.URL, strings.NewReader(`{"method":"ping"}`+"\n"+`{"id":"x","method":"tools/list"}`), &out)
	const want = `{"jsonrpc":"2.0","id":"x","error":{"code":-32603,"message":"404 Not Found: 404 page not found"}}` + "\n"
	if err != nil || out.String() != want {
		t.Errorf("%s, %v", &out, err)
	}
}
