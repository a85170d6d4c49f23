package speech

// Rules are this package's words and patterns, for a port of it to another language.
type Rules struct {
	Patterns map[string]string `json:"patterns"`
	// Claims are pairs of a form and what rules it out. The two other lists are texts and their replacements, in turn.
	Claims       [][2]string `json:"claims"`
	Typography   []string    `json:"typography"`
	Contractions []string    `json:"contractions"`
}

// AllRules returns them.
func AllRules() Rules {
	r := Rules{Typography: plainMarks, Contractions: longForms, Patterns: map[string]string{}}
	for name, p := range map[string]expression{
		"condition": condition, "report": report, "denial": denial, "awaited": awaited, "clause_start": clauseStart, "listed": listed,
		"aside": aside, "withdrawal": withdrawal, "source": source, "quotation": quotation, "list_item": listItem, "token": token,
		"padding": padding, "turn": turn, "retraction": retraction, "history": history, "only_words": onlyWords, "any_work": anyWork,
		"not_work": notWork, "shared_subject": sharedSubject, "other_subject": otherSubject, "only_looked": onlyLooked, "heading": heading,
	} {
		r.Patterns[name] = p().String()
	}
	for _, c := range claims {
		r.Claims = append(r.Claims, [2]string{c.form().String(), c.unless().String()})
	}
	return r
}
