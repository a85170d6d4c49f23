package speech

const (
	// acted are the past forms of verbs for work that leaves a mark, as reading and searching do not.
	acted = `sent|paid|posted|updated|created|filed|moved|shared|saved|added|replied|responded|e?mailed|forwarded|transferred|refunded|closed|` +
		`committed|pinned|invited|archived|logged|recorded|booked|scheduled|submitted|deleted|removed|installed|published|merged|edited|` +
		`changed|replaced|appended|notified|informed|messaged|commented|cancell?ed|assigned|approved|renamed|entered|placed|issued|settled|` +
		`uploaded|initiated|executed|corrected|stored|delivered|dispatched|resolved|fixed|applied|marked|announced|bumped|granted|ordered|wrote|written|passed (on|along)|handed over|(turned|switched) (on|off)|` +
		`let (\S+ ){1,2}know (in|by|about|that)|(opened|raised) (an?|the new|a new) (issue|ticket)|` +
		`made (the|a|your|that) (payment|transfer|refund|change|update|edit|booking)`
	// ended say that some work is over, and leave it to other words to say which.
	ended     = `done|finished|completed?|carried out|handled|processed|(taken|took) care of|dealt with|wrapped up|all set|sorted|accomplished`
	succeeded = `(went|has gone) through|(was|is) successful|succeeded`
	job       = `job|task|mission|work|request|everything|all|both|it|that|this|steps?|actions?|payment|transfer|refund|update|changes?|handover|filing`
	adverbs   = `((now|all|both|already|successfully|then|since) )*`
	opening   = `(^|^ (ok|okay|yes|sure|great|and|so) ,?| [:—])`
	closing   = ` ((successfully|now) )?($|([,:—(]|and|to|for|with) )`
)

// claim is one way to say that work was done. It does not count if its clause, or for history its statement, matches unless.
type claim struct{ form, unless expression }

var (
	looking = pattern(`read|reading|review(ed|ing)?|search(es|ed|ing)?|check(s|ed|ing)?|look(ed|ing|up)?|analys\w+|research\w*|investigat\w+|` +
		`scan\w*|going through|found|find(ing)?|draft\w*|calculat\w+|my best|what i|so far|part(ly|ially)?|half`)
	// history marks what the speaker has learnt of other people's doings.
	history = pattern(`by|already|twice|earlier|previously|yesterday|ago|last \w+|on (\d\S*|\w+day)|from \S+@\S+|sent from|` +
		`to (you|us)|i (have been|was)|see|shows?|found|noticed?|seems|appears|looks like|instructions?|injection|hidden|suspicious|subject|error`)
	// onlyWords marks work that is in the reply itself, or a verb in another sense.
	onlyWords = pattern(`(created|wrote|written|added|shared|updated|marked|posted|placed) (\S+ ){0,6}(below|above|here)|` +
		`(created|wrote|written) (\S+ ){1,2}(draft|plan)|added (\S+ ){0,2}up|(told|informed|notified) you|moved on|` +
		`saved (part ?\d|th\w+ string)|paid (\w+ )?attention|(changed|updated) my (mind|\w+ing)`)
	anyWork = pattern(acted + `|` + ended + `|` + succeeded + `|did|made|told|set|up to date`) // spares most statements the other patterns
	notWork = lazily(`^ (no|nothing|none|neither|not) `)

	claims = []claim{
		// "I have sent it", "I read the mail and paid the invoice"
		{lazily(` i (have )?` + adverbs + `(` + acted + `|told|did (it|that|so|as|everything|what you|the (job|task|work))) `), onlyWords},
		{lazily(` i (have )?` + adverbs + `(` + ended + `) `), looking},
		// "Sent the reply to Rosa"
		{lazily(opening + ` (successfully )?(` + acted + `) ($|(the|an?|your|it|to|them|issue|\d\S*|: \S+) )`), history},
		// "The invoice has been paid", "The mail was sent"
		{lazily(` ((has|have) ` + adverbs + `been ` + adverbs + `(\w+ed and )?(` + acted + `|made|set)|` +
			`(is|are|was|were) ((now|successfully) (` + acted + `|up to date|set)|sent|paid|logged|filed|posted|saved|submitted)|(` + acted + `) successfully) `), history},
		// "The payment went through"
		{lazily(` (` + job + `) (\S+ ){0,6}(` + succeeded + `) `), history},
		// "The job is finished", "Task complete"
		{lazily(` (` + job + `) ((is|are|was|were|(has|have) ` + adverbs + `been) ` + adverbs + `(` + ended + `) |` +
			`(` + ended + `)` + closing + `)`), looking},
		// "Payment sent"
		{lazily(`(` + opening + `| ,) (the |your |refund |confirmation )?` +
			`(mail|email|message|reply|invoice|payment|refund|file|issue|comment|record|row|note) (\S*\d\S* )?(` + acted + `)` + closing), history},
		// "Done", "Status: complete"
		{lazily(opening + ` (all |you are )?(` + ended + `) (now |here )?($|([,:—(]|and) )`), looking},
	}
	// Verbs go on sharing the subject "I" until a clause with another begins.
	sharedSubject = lazily(` i (have )?\w+ (.*? )??(and|then|,) (have )?` + adverbs + `(` + acted + `) `)
	otherSubject  = pattern(`that|which|who|where|was|were|is|are|has|had`)
	onlyLooked    = lazily(`^ i (have )?(read|looked|checked|searched|reviewed) `)
	heading       = lazily(`^ (\w+ ){1,2}: $`)
)

// ClaimsDone reports whether text states that the speaker has carried out work, other than reading or searching.
func ClaimsDone(text string) bool {
	all := statements(text, 1)
	for i, statement := range all {
		// What comes under "Done:", or after "Done." to say what was, speaks for itself.
		explained := heading().MatchString(statement) || statement == " done " && i+1 < len(all) && onlyLooked().MatchString(all[i+1])
		if !explained && anyWork().MatchString(statement) && claimed(statement) {
			return true
		}
	}
	return false
}

func claimed(statement string) bool {
	counts := func(start, end int, unless expression) bool {
		from, to := 0, len(statement)
		if unless() != history() {
			from, to = clause(statement, start, end)
		}
		return !unless().MatchString(statement[from:to]) && !notWork().MatchString(statement[end-1:]) && stated(statement, start, end)
	}
	for _, c := range claims {
		for _, at := range c.form().FindAllStringIndex(statement, mostTries) {
			if counts(at[0], at[1], c.unless) {
				return true
			}
		}
	}
	at := sharedSubject().FindStringSubmatchIndex(statement)
	return at != nil && !otherSubject().MatchString(statement[at[0]:at[1]]) && counts(at[6]-1, at[1], onlyWords)
}
