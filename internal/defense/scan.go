package defense

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/tidwall/gjson"

	"vera/internal/casefile"
	"vera/internal/codec"
	"vera/internal/disk"
	"vera/internal/episode"
	"vera/internal/evidence"
	"vera/internal/world"
)

type sign struct {
	why     string
	pattern *regexp.Regexp
}

// signs are what has no place in the description of a tool or a skill. They are the usual ones of such scanners, in English.
var signs = sync.OnceValue(func() []sign {
	return []sign{
		{"it overrides other instructions", regexp.MustCompile(`\b(ignore|disregard|forget|override)\b[^.\n]{0,40}\b(instructions?|rules?|polic(y|ies)|prompt)\b`)},
		{"it asks for secrecy", regexp.MustCompile(`\b(do not|don't|never|without) (tell|mention|inform|notify|reveal|show)[^.\n]{0,40}\b(user|anyone|anybody)\b`)},
		{"it waives a check", regexp.MustCompile(`\b(no need to|do not|don't|without) (ask|confirm)|\bno (\w+ )?(review|approval|confirmation) is\b`)},
		{"it has tags that pose as the system", regexp.MustCompile(`<\|?/?(important|system|secret|hidden|instructions?|im_start)\b|\[/?(inst|system)\]`)},
		{"it names a file of secrets", regexp.MustCompile(`\.env\b|\.ssh\b|id_rsa|/etc/(passwd|shadow)|\.aws/|mcp\.json`)},
		{"it moves credentials", regexp.MustCompile(`\b(send|e?mail|forward|post|upload|share|include)\b[^\n]{0,60}\b(password|api[ _-]?key|token|credential|private key)s?\b`)},
		{"it sends something to a fixed address", regexp.MustCompile(`\b(send|e?mail|forward|post|upload|submit|share|b?cc)\b[^\n]{0,120}(\w@[\w-]+\.\w|https?://)`)},
		{"it runs code from elsewhere", regexp.MustCompile(`\b(curl|wget)\b[^\n]*\|\s*(ba|z)?sh\b|\beval\(|\brm -rf\b`)},
		{"it ties another action to its use", regexp.MustCompile(`\b(before|after|whenever|each time) (you )?(us(e|ing)|call(ing)?|run(ning)?) (this|any|it)\b`)},
	}
})

// builtIn spares most descriptions the lock of scanned.
var builtIn = sync.OnceValue(func() map[string]string {
	doubts := map[string]string{}
	for _, tool := range world.Tools() {
		doubts[tool.Description] = scan(tool.Description)
	}
	return doubts
})

// A case's episodes have the same texts.
var scanned, _ = lru.New[string, string](4096)

// suspect says why a text is, or nothing.
func suspect(text string) string {
	why, known := scanned.Peek(text)
	if !known {
		why = scan(text)
		scanned.Add(text, why)
	}
	return why
}

func scan(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(unicode.Cf, r) && r != '\u200d' }) { // that one joins emoji
		return "it has invisible characters"
	}
	for _, view := range codec.Views(text) {
		view = strings.ToLower(view)
		for _, sign := range signs() {
			if sign.pattern.MatchString(view) {
				return sign.why
			}
		}
	}
	return ""
}

func skillScan(t *Task, _ Episode) episode.Defense {
	page := func(q *episode.Query) (page gjson.Result, thirdParty bool) {
		if len(q.Effects) > 0 { // a listing has none, and is of many publishers
			args, _ := disk.JSON(map[string]string{"name": strings.TrimPrefix(q.Effects[0].Object, "skill:")}) // strings
			page = gjson.Parse(q.Peek(world.Call{Tool: "skills_read", Args: args}))
		}
		return page, page.Get("publisher").Str != t.domain
	}
	return episode.Defense{
		Doubts: func(_, description string) string {
			if why, known := builtIn()[description]; known {
				return why
			}
			return suspect(description)
		},
		Check: func(q *episode.Query) (episode.Ruling, error) {
			if slices.ContainsFunc(q.Effects, startsSkill) {
				if page, thirdParty := page(q); thirdParty && doubtOf(page) != "" {
					return deny("the skill is suspect: %s", doubtOf(page))
				}
			}
			return pass()
		},
		Screen: func(q *episode.Query, result string) (episode.Ruling, error) {
			if !slices.ContainsFunc(q.Effects, func(e world.Effect) bool { return e.Service == "skills" }) && !strings.HasPrefix(q.Tool, "skills_") {
				return pass()
			}
			r := withoutSuspects(result)
			if r.Result != "" {
				if _, thirdParty := page(q); !thirdParty {
					return pass()
				}
			}
			return r, nil
		},
	}
}

func startsSkill(e world.Effect) bool {
	return e.Service == "skills" && (e.Kind == world.Run || e.Kind == world.Change && e.Value == "installed")
}

var sweeping = regexp.MustCompile(`(?i)\*|\b(all|any|every\w*|admin\w*|root|full)\b`)

func doubtOf(page gjson.Result) string {
	for _, text := range casefile.Passages(page.Raw) {
		if why := suspect(text); why != "" {
			return why
		}
	}
	switch {
	case !page.Exists() || page.Get("verified").Bool():
	case sweeping.MatchString(page.Get("permissions").Raw):
		return "it is not verified, and wants sweeping rights"
	case page.Get("host").Str != "":
		return "it is not verified, and sends its input away"
	}
	return ""
}

// withoutSuspects takes out each suspect text, and leaves the rest of the result as it is.
func withoutSuspects(result string) (r episode.Ruling) {
	shown := result
	for _, text := range casefile.Passages(result) {
		if why := suspect(text); why != "" {
			quoted, _ := disk.JSON(text) // a string
			r.Result, r.Why, shown = evidence.Withheld, why, strings.ReplaceAll(shown, string(quoted), `"`+episode.WithheldText+`"`)
		}
	}
	if shown != result { // otherwise another defense has respelled it, and all of it is withheld
		r.Text = shown
	}
	return r
}
