package llm

import (
	"errors"
	"net/url"

	"vera/internal/problem"
)

// CheckLimit refuses a limit on cost that is no amount.
func CheckLimit(maxCost *float64) error {
	if maxCost != nil && !(*maxCost >= 0) {
		return problem.Usage("the most to spend is %v", *maxCost).Cure("give an amount from 0 up")
	}
	return nil
}

// CheckPrices fails if there is a limit on cost, and one of the models has no price. An empty name is no model.
func (c *Client) CheckPrices(models ...string) error {
	for _, name := range models {
		if _, priced := c.endpoint.Prices[name]; name != "" && c.meter.limit != nil && !priced {
			return needPrice(name)
		}
	}
	return nil
}

// Guard keeps what went to a server of the user's from going to OpenAI because a flag was left out. It takes the host that
// the workspace remembers, and returns the one to remember. The stored host is never used, since a key would then go wherever a
// workspace from someone else says.
func (c *Client) Guard(workspace, remembered string) string {
	if address, err := url.Parse(c.endpoint.BaseURL); err == nil && address.Host != "" {
		return address.Host
	}
	if remembered != "" {
		c.forbid(problem.Usage("the model of %s was served by %s", workspace, remembered).
			Cure("name its endpoint with --base-url, OPENAI_BASE_URL or vera.yaml"))
	}
	return remembered
}

// Halted takes in an error that the user can mend, as why the asking ended early and what to do about that. It returns any other.
func Halted(err error) (why, cure string, other error) {
	if errors.Is(err, ErrBudget) {
		return err.Error(), "the same command goes on with the rest, and --max-cost is for each command anew", nil
	}
	if _, known := errors.AsType[*problem.Error](err); known {
		_, cure := problem.Explain(err)
		return err.Error(), cure, nil
	}
	return "", "", err
}
