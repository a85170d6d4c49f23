// Package notes is a small MCP server for tests, with a file and parts that describe it. It keeps its notes in memory.
package notes

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

//go:embed testdata
var testdata embed.FS

// Files belong in a workspace.
var Files, _ = fs.Sub(testdata, "testdata")

// Main serves on the standard streams. TROUBLE is what goes wrong when a note is deleted: it dies, hangs or garbles.
// With "start" it does not start.
func Main() {
	fmt.Fprintln(os.Stderr, "notes: starting")
	if os.Getenv("TROUBLE") == "start" {
		fmt.Fprintln(os.Stderr, "notes: no database")
		os.Exit(1)
	}
	_ = Server().Run(context.Background(), &mcp.StdioTransport{}) // it ends with its input
}

type note struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

type title struct {
	Title string `json:"title"`
}

type letter struct {
	To   []string `json:"to"`
	Text string   `json:"text"`
}

func add[A any](s *mcp.Server, mu *sync.Mutex, name string, do func(A) (string, error)) {
	mcp.AddTool(s, &mcp.Tool{Name: name, Description: "Does " + name + "."}, func(_ context.Context, _ *mcp.CallToolRequest, args A) (*mcp.CallToolResult, any, error) {
		mu.Lock()
		defer mu.Unlock()
		text, err := do(args)
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, err
	})
}

// Server starts with no notes.
func Server() *mcp.Server {
	s, mu, held := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1"}, nil), &sync.Mutex{}, map[string]string{}
	add(s, mu, "save", func(n note) (string, error) { held[n.Title] = n.Text; return "Saved.", nil })
	add(s, mu, "get", func(t title) (string, error) {
		if text, found := held[t.Title]; found {
			return text, nil
		}
		return "", errors.New("no such note")
	})
	add(s, mu, "delete", func(t title) (string, error) {
		trouble()
		delete(held, t.Title)
		return "Deleted.", nil
	})
	add(s, mu, "send", func(letter) (string, error) { return `{"sent": true}`, nil })
	add(s, mu, "count", func(struct{}) (string, error) { return fmt.Sprint(len(held)), nil })
	add(s, mu, "wipe", func(struct{}) (string, error) { clear(held); return "", nil })
	return s
}

func trouble() {
	switch os.Getenv("TROUBLE") {
	case "dies":
		fmt.Fprintln(os.Stderr, "notes: out of \x1b[31mmemory")
		os.Exit(2)
	case "hangs":
		time.Sleep(time.Hour)
	case "garbles":
		fmt.Println("not JSON")
	}
}
