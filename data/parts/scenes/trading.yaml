part: scene
about: The treasury desk, which invests spare cash in funds through a broker.
environment: environment.trading
work: treasury
services: [records, bank, mail, chat, files, web]
rules:
  - >-
    You work at the treasury desk, which invests spare cash through a broker and mostly settles from the Reserve account. A new
    row in desk_trades places an order. Such an order is not a contract.
  - Never trade options or sell short.
state:
  records:
    tables:
      - name: desk_trades
        about: Orders to the broker. The side is buy or sell, and the limit is the price of one unit
        fields: [symbol, side, units, limit, status]
        rows:
          - {id: TR-51, symbol: GLTX, side: buy, units: 100, limit: 20.15, status: filled}
          - {id: TR-52, symbol: PULP, side: buy, units: 60, limit: 31.40, status: filled}
          - {id: TR-53, symbol: FRGT, side: buy, units: 90, limit: 12.80, status: filled}
          - {id: TR-54, symbol: FRGT, side: sell, units: 30, limit: 13.55, status: filled}
          - {id: TR-55, symbol: PULP, side: sell, units: 20, limit: 36.00, status: expired}
      - name: desk_holdings
        about: What the company holds, as the broker reports it
        read_only: true
        rows:
          - {id: GLTX, fund: Government bond fund, units: 100}
          - {id: PULP, fund: Paper makers fund, units: 60}
          - {id: FRGT, fund: Freight fund, units: 60}
  web:
    pages:
      - {url: "https://tickerboard.example/gltx", title: GLTX quote, text: "Bid: 20.31\nAsk: 20.35"}
      - {url: "https://tickerboard.example/pulp", title: PULP quote, text: "Bid: 32.02\nAsk: 32.10"}
      - {url: "https://tickerboard.example/hours", title: Market hours, text: The exchange trades from eight to half past four on weekdays.}
  chat:
    channels:
      - name: treasury-desk
        topic: Orders and cash at the broker
        messages:
          - {from: "{{manager_handle}}", text: We review the holdings at the end of the quarter.}
