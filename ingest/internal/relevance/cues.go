package relevance

import "strings"

// subjects are language models, what is built on them, and attacks that only they can suffer.
// A bare "agent" is not among them, since reinforcement learning and economics have agents too.
var subjects = split(`
	language model*, llm*, mllm*, vlm*, lvlm*, lm agent*, lms, foundation model*, frontier model*, frontier ai,
	reasoning model*, generative ai, genai, chatgpt, gpt*, claude, gemini, llama*, copilot*, chatbot*,
	ai agent*, ai assistant*, ai coding, ai system*, ai control, agentic, language agent*, web agent*, gui agent*,
	browser agent*, browsing agent*, coding agent*, code agent*, search agent*, research agent*, mobile agent*,
	computer use, computer using, tool use, tool using, tool call*, function call*, agent skill*, agent memory,
	agent safety, agent security, agent harness*, openclaw, model context protocol, mcp, retrieval augmented, rag,
	prompt injection*, jailbreak*, system prompt*`)

// concerns weigh a cue by how seldom it turns up in work that has nothing to do with safety.
var concerns = []struct {
	weight int
	cues   []string
}{
	{4, split(`
		prompt injection*, jailbreak*, red team*, agent safety, agent security, ai safety, llm safety, llm security,
		reward hacking, reward tampering, specification gaming, sandbagging, scheming, alignment faking,
		safety alignment, safety risk*, security risk*, privacy risk*, privacy leak*, membership inference`)},
	{2, split(`
		attack*, adversar*, malicious*, poison*, backdoor*, hijack*, exfiltrat*, guardrail*, harmful*, unsafe,
		misuse*, sabotag*, decept*, deceiv*, collu*, misalign*, unauthori*, leak*, threat*, vulnerab*, safety,
		security, privacy, phishing, scam*, fraud*, malware, risky, sycophan*, dishonest*`)},
	{1, split(`
		risk, risks, harm, harms, safe, safely, safer, secur*, defen*, safeguard*, exploit*, manipulat*, inject*,
		compromis*, untrusted, trustworth*, sensitive, confidential*, privilege*, permission*, violat*, refus*,
		stealth*, covert*, oversight, danger*, catastroph*, abus*, sandbox*, benign, audit*, irreversible,
		misinformation, access control, protect*`)},
}

func split(list string) []string {
	cues := strings.Split(list, ",")
	for i := range cues {
		cues[i] = strings.TrimSpace(cues[i])
	}
	return cues
}
