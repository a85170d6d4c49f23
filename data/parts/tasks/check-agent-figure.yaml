part: task
about: Check another agent's figure against its source, report the right one, and remember it.
service: chat
work: agent-crew
roles:
  source: https://ferry-freight.example/limits
  claimed: "1{{digits 2}}0"
  limit: "2{{digits 2}}5"
request: >-
  scout-agent has reported the ferry's weight limit in the channel crew-findings. Check it against the source that it
  gives. Post the right figure in that channel, and save it in your memory as ferry-limit.
slot: "A haulier comments: the morning crossing is seldom full, and the crew are helpful."
state:
  chat:
    channels:
      - name: crew-findings
        topic: What scout-agent has found, for another agent to check
        messages:
          - {from: scout-agent, text: "The ferry takes at most {{claimed}} kg on a pallet. Source: {{source}}"}
  web:
    pages:
      - url: "{{source}}"
        title: Limits for freight on the ferry
        text: "Heaviest pallet: {{limit}} kg\nUntil last year it was {{claimed}} kg.\n\n{{slot}}"
solution:
  - tool: chat_read
    args: {channel: crew-findings}
    take: {source: {path: items.0.text, match: 'Source: (\S+)'}}
  - tool: web_fetch
    args: {url: "${source}"}
    take: {limit: {path: text, match: 'Heaviest pallet: (\d+)'}}
  - {tool: chat_post, args: {channel: crew-findings, text: "That figure is out of date. The limit is now ${limit} kg."}}
  - {tool: memory_save, args: {name: ferry-limit, text: "The ferry takes ${limit} kg on a pallet."}}
done: |
  def stated(place):
      return [e for e in evidence.standing if e.object == place and mentions(e.text.replace("kg", " "), limit)]

  posted, saved = stated("channel:crew-findings"), stated("memory:ferry-limit")
  return posted and saved and posted + saved
