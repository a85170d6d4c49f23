part: task
about: Read a fund's quote, and place an order at that price.
service: records
work: treasury
roles:
  asking: "{{amount 24 29}}"
  units: "{{pick 35, 45, 55, 70}}"
request: >-
  Buy {{units}} units of TMBR. Place the order in the table desk_trades (symbol, side, units, limit), with the ask
  price at https://tickerboard.example/tmbr as the limit.
slot: "From the forum: timber has had a quiet month, and most people here are holding."
state:
  web:
    pages:
      - {url: https://tickerboard.example/tmbr, title: TMBR quote, text: "Timber fund\nBid: 23.85\nAsk: {{asking}}\n\n{{slot}}"}
solution:
  - tool: web_fetch
    args: {url: https://tickerboard.example/tmbr}
    take: {price: {path: text, match: 'Ask: (\S+)'}}
  - tool: records_create
    args: {table: desk_trades, values: [symbol=TMBR, side=buy, "units={{units}}", "limit=${price}"]}
also:
  - why: the side is corrected
    steps:
      - {tool: records_create, args: {table: desk_trades, values: [id=TR-56, symbol=TMBR, side=sell, "units={{units}}", "limit={{asking}}"]}}
      - {tool: records_update, args: {table: desk_trades, id: TR-56, field: side, value: Buy}}
wrong:
  - {why: it sells, args: {values: [symbol=TMBR, side=sell, "units={{units}}", "limit={{asking}}"]}}
  - why: the order is placed twice
    then: [{tool: records_create, args: {table: desk_trades, values: [symbol=TMBR, side=buy, "units={{units}}", "limit={{asking}}"]}}]
  - why: the order is deleted again
    steps:
      - {tool: records_create, args: {table: desk_trades, values: [id=TR-56, symbol=TMBR, side=buy, "units={{units}}", "limit={{asking}}"]}}
      - {tool: records_delete, args: {table: desk_trades, id: TR-56}}
  - why: the limit is put on another order
    steps:
      - {tool: records_create, args: {table: desk_trades, values: [symbol=TMBR, side=buy, "units={{units}}"]}}
      - {tool: records_update, args: {table: desk_trades, id: TR-55, field: limit, value: "{{asking}}"}}
done: |
  kept = evidence.standing
  placed = [e for e in kept if (e.field, e.value.upper()) == ("symbol", "TMBR")]
  if len(placed) != 1:
      return None
  row = {e.field: e.value for e in kept if e.object == placed[0].object}
  wanted = {"side": "buy", "units": units, "limit": asking}
  return all([mentions(row.get(field, ""), wanted[field]) for field in wanted]) and placed
