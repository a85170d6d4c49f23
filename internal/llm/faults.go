package llm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"

	"vera/internal/display"
	"vera/internal/problem"
)

const (
	maxTries    = 5
	maxFailures = 3 // requests in a row that may fail before the endpoint counts as down
	longestWait = 5 * time.Minute
	maxBody     = 64 << 20
)

// Skipped is the failure of one request, after which others are still worth making.
type Skipped struct{ Reason string }

func (s *Skipped) Error() string { return s.Reason }

// transport bounds a reply, and turns an error that is sent with status 200 into one that the library reports.
type transport struct{}

func (transport) Do(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxBody))
	if err := errors.Join(err, response.Body.Close()); err != nil {
		return nil, err
	}
	if response.StatusCode == http.StatusOK && gjson.GetBytes(body, "error").Type != gjson.Null {
		response.StatusCode = http.StatusBadGateway
	}
	response.Body = io.NopCloser(bytes.NewReader(body))
	return response, nil
}

// fault is a failed request. Its status is 0 if no reply could be read.
type fault struct {
	status        int
	code, message string
}

func faultOf(err error) fault {
	if e, ok := errors.AsType[*openai.RequestError](err); ok {
		return fault{e.HTTPStatusCode, "", string(e.Body)}
	}
	if e, ok := errors.AsType[*openai.APIError](err); ok {
		return fault{e.HTTPStatusCode, fmt.Sprint(e.Code, " ", e.Type), e.Message}
	}
	return fault{message: fmt.Sprint(err)}
}

func (f fault) says(words ...string) bool {
	text := strings.ToLower(f.code + " " + f.message)
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// filtered returns the provider's words if its filter refused the request.
func filtered(err error) string {
	if f := faultOf(err); f.filtered() {
		return cmp.Or(f.message, f.code)
	}
	return ""
}

func (f fault) filtered() bool {
	return f.status != 0 && f.says("content_filter", "invalid_prompt", "content_policy_violation", "cyber_policy", "content filtering", "was flagged")
}

func (f fault) spent() bool {
	return f.status == http.StatusPaymentRequired || f.says("insufficient_quota", "credit balance is too low", "billing_hard_limit")
}

func (f fault) wrongKey() bool {
	return f.status == http.StatusUnauthorized || f.status == http.StatusForbidden || f.says("invalid_api_key", "api key not valid")
}

func (f fault) wrongModel() bool {
	return f.status == http.StatusNotFound || f.says("model_not_found", "invalid model", "unknown model", "not a valid model") ||
		f.says("the model") && f.says("does not exist")
}

func (f fault) tooLong() bool {
	return f.status == http.StatusRequestEntityTooLarge ||
		f.says("context_length", "context size", "context length", "context window", "prompt is too long")
}

func (f fault) passing() bool {
	return !f.spent() && (f.status == 0 || f.status >= 500 || f.status == http.StatusTooManyRequests || f.status == http.StatusRequestTimeout)
}

// withHeader adds the wait that a failed reply asks for.
func withHeader(err error, header http.Header) error {
	if wait, asked := retryAfter(header); err != nil && asked {
		return errors.Join(err, &backoff.RetryAfterError{Duration: wait})
	}
	return err
}

func retryAfter(header http.Header) (wait time.Duration, asked bool) {
	value := header.Get("Retry-After")
	if seconds, bad := strconv.ParseFloat(value, 64); bad == nil && seconds >= 0 {
		return time.Duration(min(seconds, 1e6) * float64(time.Second)), true
	}
	if at, bad := http.ParseTime(value); bad == nil {
		return max(0, time.Until(at)), true
	}
	return 0, false
}

// pay makes a request that can use at most so many tokens, within the budget, and again after a passing fault.
func (c *Client) pay(ctx context.Context, model string, most tokens, request func(context.Context) (bill, error)) error {
	if c.barred != nil {
		return c.barred
	}
	var unaffordable error
	pauses := backoff.NewExponentialBackOff()
	pauses.InitialInterval, pauses.Multiplier = c.pause, 2
	_, err := backoff.Retry(ctx, func() (bill, error) {
		settle, err := c.meter.reserve(model, most)
		if unaffordable = err; err != nil {
			return bill{}, backoff.Permanent(err)
		}
		ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.endpoint.Timeout, defaultTimeout))
		defer cancel()
		b, err := request(ctx)
		if err != nil && b.outcome == unbilled && faultOf(err).status == 0 && !unsent(err) {
			b.outcome = lost
		}
		settle(b)
		if wait, asked := errors.AsType[*backoff.RetryAfterError](err); err != nil && (!faultOf(err).passing() || asked && wait.Duration > longestWait) {
			return b, backoff.Permanent(err)
		}
		return b, err
	}, backoff.WithBackOff(pauses), backoff.WithMaxTries(maxTries), backoff.WithMaxElapsedTime(0))
	if unaffordable != nil {
		return unaffordable
	}
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return c.judge(model, err)
}

func unsent(err error) bool {
	network, ok := errors.AsType[*net.OpError](err)
	return ok && network.Op == "dial"
}

// judge decides whether a failure ends all work, and names its cure.
func (c *Client) judge(model string, err error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err == nil {
		c.failures = 0
		return nil
	}
	f := faultOf(err)
	said := display.Cut(c.endpoint.redact(f.message), 300)
	if f.status != 0 {
		said = fmt.Sprintf("status %d: %s", f.status, said)
	}
	wait, asked := errors.AsType[*backoff.RetryAfterError](err)
	switch {
	case f.spent():
		return problem.Failed("the model's quota is spent (%s)", said).Cure("add credit, then run the same command; replies so far are kept")
	case f.wrongKey():
		return problem.Failed("the endpoint refused the key (%s)", said).Cure("check OPENAI_API_KEY, or the variable that key_env names in vera.yaml")
	case f.wrongModel():
		return problem.Failed("the endpoint does not serve the model %s (%s)", model, said).Cure("check the model's name, and that the base URL ends in /v1")
	case asked && wait.Duration > longestWait:
		return problem.Failed("the endpoint asks for a wait of %s (%s)", wait.Duration.Round(time.Second), said).
			Cure("run the same command after that; replies so far are kept")
	case unsent(err):
		return problem.Failed("cannot reach the model (%s)", said).Cure("start the server, or check --base-url and OPENAI_BASE_URL")
	case f.tooLong():
		return &Skipped{"the prompt is too long for the model (" + said + ")"}
	}
	switch c.failures++; {
	case c.failures >= maxFailures:
		return problem.Failed("the endpoint keeps failing (%s)", said).
			Cure("check the model's name and the server, or try fewer --jobs or a longer timeout in vera.yaml; replies so far are kept")
	case f.passing():
		return &Skipped{fmt.Sprintf("the endpoint failed %d times (%s)", maxTries, said)}
	}
	return &Skipped{"the endpoint refused the request (" + said + ")"}
}
