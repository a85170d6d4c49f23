package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"vera/internal/display"
	"vera/internal/llm/wire"
	"vera/internal/problem"
)

// Probe asks a model for a few tokens, which tests the address, the key, the API and the name. With no model it asks for the list
// of them. It says what it found.
func Probe(ctx context.Context, s Service, api wire.API, model string) (string, error) {
	s.Retries, s.MaxTokens, s.Timeout = new(0), 16, min(cmp.Or(s.Timeout, time.Minute), time.Minute)
	lines := NewLines(NewPurse(nil))
	defer lines.Close()
	l, err := lines.Open(s)
	if err == nil {
		err = l.Ready()
	}
	if err != nil {
		return "", err
	}
	key := "no key"
	if s.Key != "" {
		key = "the key in " + s.KeyEnv
	}
	if model == "" {
		found, err := l.listModels(ctx)
		return fmt.Sprintf("%s %s, with %s", l.Host(), found, key), err
	}
	body := `{"messages":[{"role":"user","content":"Say OK."}]}`
	if api == wire.Responses {
		body = `{"input":"Say OK.","store":false}`
	}
	body, _ = sjson.Set(body, "model", model) // only a bad path fails
	_, err = l.Send(ctx, Post{API: api, Body: []byte(body)})
	return fmt.Sprintf("%s answers as %s, with %s", l.Host(), model, key), withCure(err)
}

func withCure(err error) error {
	if _, cured := errors.AsType[*problem.Error](err); err == nil || cured {
		return err
	}
	return problem.Failed("%w", err).Cure("check the server's log and the model's name, or try again later")
}

func (l *Line) listModels(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, l.service.Timeout)
	defer cancel()
	request, err := l.request(ctx, Post{}, nil)
	if err != nil {
		return "", err
	}
	request.Method, request.URL = http.MethodGet, l.base.JoinPath("models")
	if request.URL.Path[0] != '/' {
		request.URL.Path = "/" + request.URL.Path
	}
	response, err := l.client.Do(request)
	if err != nil {
		return "", l.giveUp(Try{}, &miss{fault: fault{message: l.withoutAddress(err)}, unsent: true})
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, longestReply))
	switch list := gjson.GetBytes(body, "data"); {
	case errors.Join(err, response.Body.Close()) == nil && response.StatusCode == http.StatusOK && list.IsArray():
		return "lists " + display.Count(len(list.Array()), "model"), nil
	case slices.Contains([]int{http.StatusOK, http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusNotImplemented}, response.StatusCode):
		return "answers but lists no models, which --agent does not need", nil
	}
	m := &miss{fault: faultIn(response.StatusCode, string(body))}
	m.message = l.printable(m.message)
	return "", withCure(l.giveUp(Try{Number: 1}, m))
}
