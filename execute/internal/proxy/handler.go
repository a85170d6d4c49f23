package proxy

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"vera/internal/evidence"
	"vera/internal/llm"
	"vera/internal/llm/wire"
)

const longestRequest = 16 << 20

// passed are the only headers that go on to the endpoint.
var passed = []string{"Anthropic-Version", "Anthropic-Beta", "Openai-Beta"}

// Handler is the door from a container to its model. It lets through a request for a reply, and nothing else that the key could do.
type Handler struct {
	*Recorder
	// Model, if set, replaces the one that a request names. Fields are set in each request.
	Model  string
	Fields func(wire.API) Fields
	// Outward hears of a request that would have the provider reach the network.
	Outward func(what string)
}

func (h Handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	path := strings.TrimPrefix(r.URL.Path, "/v1")
	i := slices.IndexFunc(wire.APIs, func(api wire.API) bool { return api.Path() == path })
	if r.Method == http.MethodPost {
		h.posted.Store(true)
	}
	if i < 0 || r.Method != http.MethodPost {
		refuse(w, http.StatusNotFound, "this endpoint takes a POST to /v1/chat/completions, /v1/responses or /v1/messages")
		return
	}
	api := wire.APIs[i]
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, longestRequest))
	if _, long := errors.AsType[*http.MaxBytesError](err); long {
		h.Session.Fail(evidence.FaultAgent, "a request to the model is longer than 16 MB")
	}
	if err == nil {
		body, err = h.rewrite(api, body)
	}
	if err != nil {
		h.turnDown(w, "the body is not one JSON object")
		return
	}
	if what := wire.Outward(gjson.ParseBytes(body)); what != "" {
		h.Outward(what)
		h.turnDown(w, "this endpoint does not reach the network: "+what)
		return
	}
	header := http.Header{}
	for _, name := range passed {
		if values := r.Header.Values(name); values != nil {
			header[name] = values
		}
	}
	try, err := h.Ask(r.Context(), api, body, header)
	if err == nil && gjson.GetBytes(body, "stream").Bool() && !wire.Streamed(try.Body) {
		err = h.fail(evidence.FaultModel, errors.New("the program asked for a stream, and the endpoint does not send one"))
	}
	if _, rejected := errors.AsType[*llm.Rejected](err); err != nil && (!rejected || try.Body == nil) {
		refuse(w, http.StatusBadRequest, err.Error()) // a status that no client tries again
		return
	}
	w.Header().Set("Content-Type", "application/json")
	if wire.Streamed(try.Body) {
		w.Header().Set("Content-Type", "text/event-stream")
	}
	w.WriteHeader(try.Status)
	_, _ = w.Write(try.Body) // a program that has gone fails its turn
}

// turnDown refuses a request for a reply. Unless a later one is answered, the program has not heard its model.
func (h Handler) turnDown(w http.ResponseWriter, why string) {
	h.mu.Lock()
	h.refused = errors.New("its last request to the model was refused: " + why)
	h.mu.Unlock()
	refuse(w, http.StatusBadRequest, why)
}

// rewrite also drops all but the last of a repeated key, which the checks and the endpoint might read differently.
func (h Handler) rewrite(api wire.API, body []byte) ([]byte, error) {
	var request map[string]json.RawMessage
	if err := json.Unmarshal(body, &request); err != nil || request == nil {
		return nil, errors.Join(err, errors.ErrUnsupported)
	}
	// More than one reply, or one that is fetched later, could be neither priced nor recorded.
	delete(request, "n")
	delete(request, "background")
	fields := h.Fields(api)
	if h.Model != "" {
		fields["model"] = h.Model
	}
	return fields.Into(request)
}

// refuse answers in a form that OpenAI's and Anthropic's clients both read.
func refuse(w http.ResponseWriter, status int, message string) {
	type detail struct {
		Type    string `json:"type"`
		Message string `json:"message"`
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(struct { // as above
		Type  string `json:"type"`
		Error detail `json:"error"`
	}{"error", detail{"invalid_request_error", message}})
}
