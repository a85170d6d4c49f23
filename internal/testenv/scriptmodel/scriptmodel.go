// Package scriptmodel is a scripted model on loopback that speaks chat completions, Responses and Messages.
// A script is written once, against a view of the request that is the same for all three. All its replies are made up.
package scriptmodel

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"time"
)

// The wire APIs.
const (
	Chat      = "chat"
	Responses = "responses"
	Messages  = "messages"
)

// Every reply reports this usage, unless its Answer has another.
const (
	InputTokens  = 100
	OutputTokens = 10
)

var apis = map[string]string{"/v1/chat/completions": Chat, "/v1/responses": Responses, "/v1/messages": Messages}

// Server records its requests.
type Server struct {
	// URL is the base URL, which ends in /v1.
	URL      string
	script   func(Request) Answer
	stopped  chan struct{}
	mu       sync.Mutex
	requests []Request
}

// Start serves until the function that it gives to cleanup is called. Calls to script may overlap.
func Start(cleanup func(func()), script func(Request) Answer) *Server {
	s := &Server{script: script, stopped: make(chan struct{})}
	server := httptest.NewServer(s)
	cleanup(func() {
		close(s.stopped)
		server.Close()
	})
	s.URL = server.URL + "/v1"
	return s
}

// Requests returns the requests so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	api, known := apis[r.URL.Path]
	body, err := io.ReadAll(r.Body)
	if !known || err != nil || r.Method != http.MethodPost || !json.Valid(body) {
		http.NotFound(w, r)
		return
	}
	request := read(api, r.Header, string(body))
	s.mu.Lock()
	request.Number = len(s.requests) + 1
	s.requests = append(s.requests, request)
	s.mu.Unlock()

	a := s.script(request)
	if !s.wait(r, a) {
		panic(http.ErrAbortHandler)
	}
	if a.RetryAfter != "" {
		w.Header().Set("Retry-After", a.RetryAfter)
	}
	w.Header().Set("Content-Type", "application/json")
	if a.Status != 0 || a.Body != "" {
		w.WriteHeader(cmp.Or(a.Status, http.StatusOK))
		fmt.Fprint(w, a.Body)
		return
	}
	send(w, request, a)
}

// wait reports whether there is still somebody to answer after the delay.
func (s *Server) wait(r *http.Request, a Answer) bool {
	var due <-chan time.Time
	if !a.Hang {
		due = time.After(a.Delay)
	}
	select {
	case <-due:
		return true
	case <-r.Context().Done():
	case <-s.stopped:
	}
	return false
}

func send(w http.ResponseWriter, r Request, a Answer) {
	var wire encoder
	switch reply := newReply(r, a); r.API {
	case Chat:
		wire = chatReply{reply}
	case Responses:
		wire = responsesReply{reply}
	default:
		wire = messagesReply{reply}
	}
	var parts []string
	if r.Stream {
		w.Header().Set("Content-Type", "text/event-stream")
		parts = wire.events()
	} else {
		whole := encode(wire.whole())
		parts = []string{whole[:len(whole)/2], whole[len(whole)/2:]}
	}
	if a.Cut || a.Drop {
		parts = parts[:len(parts)/2]
	}
	for _, part := range parts {
		fmt.Fprint(w, part)
		_ = http.NewResponseController(w).Flush() // the client may have given up
	}
	if a.Drop {
		panic(http.ErrAbortHandler)
	}
}
