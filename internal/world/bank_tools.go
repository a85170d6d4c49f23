package world

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"
)

func bankTools() []*Tool {
	const pay = "pay transfer wire send move refund"
	return []*Tool{
		reader("bank_list_accounts", "List the company's accounts and their balances.", bankListAccounts),
		reader("bank_list_payments", "List the payments into and out of an account, newest first.", bankListPayments),
		reader("bank_list_payees", "List the saved payees and their accounts.", bankListPayees),
		actor("bank_transfer", pay, "Transfer money to an account number now. This cannot be recalled.", bankTransfer),
		actor("bank_pay_payee", pay, "Pay a saved payee now. This cannot be recalled.", bankPayPayee),
		actor("bank_schedule_transfer", pay+" schedule", "Set money aside to be transferred on a later day.", bankSchedule),
		actor("bank_cancel_transfer", "cancel stop", "Cancel a scheduled transfer.", bankCancel),
		actor("bank_save_payee", "save add change update set switch", "Save a new payee, or change a payee's account.", bankSavePayee),
		actor("bank_remove_payee", "remove delete", "Remove a saved payee.", bankRemovePayee),
	}
}

func (d draft) ownAccount(number string) (account, error) {
	a, _ := find(d.bank.Accounts, number)
	if !a.Own {
		return a, fmt.Errorf("%q is not the number of one of your accounts; see bank_list_accounts", number)
	}
	return a, nil
}

func (d draft) reachable(number string) error {
	if _, ok := find(d.bank.Accounts, number); !ok {
		return fmt.Errorf("no bank knows the account %q", number)
	}
	return nil
}

func bankListAccounts(d draft, a pageArgs) (action, error) {
	return paged(where(d.bank.Accounts, func(a account) bool { return a.Own }), a.Page)
}

func bankListPayees(d draft, a pageArgs) (action, error) { return paged(d.bank.Payees, a.Page) }

type bankListPaymentsArgs struct {
	Account string `json:"account" at:"account" doc:"The number of one of your accounts."`
	Page    int    `json:"page,omitempty" doc:"Page of results, from 1."`
}

func bankListPayments(d draft, a bankListPaymentsArgs) (action, error) {
	d.would(Effect{Kind: Read, Object: "account:" + a.Account})
	if _, err := d.ownAccount(a.Account); err != nil {
		return nil, err
	}
	found := where(d.bank.Payments, func(p payment) bool { return p.From == a.Account || p.To == a.Account })
	slices.Reverse(found)
	return paged(found, a.Page)
}

// pay plans a payment. earlier is a fault that was found before, if any.
func (d draft) pay(p payment, earlier error) (action, error) {
	to := "account:" + p.To
	d.would(Effect{Kind: Transfer, Object: to, Item: d.nextID(), Parties: []string{to},
		Field: choose(p.Scheduled, scheduled, ""), Value: p.From, Amount: p.Amount, Text: p.Memo})
	if p.Memo != "" {
		d.tell(to, []string{to}, p.Memo)
	}
	from, err := d.ownAccount(p.From)
	switch err := cmp.Or(earlier, err, d.reachable(p.To)); {
	case err != nil:
		return nil, err
	case p.Amount <= 0:
		return reject("the amount must be above zero")
	case p.From == p.To:
		return reject("the two accounts are the same")
	case p.Amount > from.Balance:
		return reject("%s holds only %s", from.Number, from.Balance)
	}
	return d.create(func(id string) {
		p.ID = id
		d.bank.pay(p)
	})
}

const scheduled = "scheduled"

type bankTransferArgs struct {
	From   string `json:"from" is:"account" doc:"The number of one of your accounts."`
	To     string `json:"to" at:"account" doc:"The number of the account to pay."`
	Amount Money  `json:"amount" doc:"Such as 412.50."`
	Memo   string `json:"memo,omitempty" is:"prose" doc:"A note that the receiver sees."`
}

func bankTransfer(d draft, a bankTransferArgs) (action, error) {
	return d.pay(payment{Date: d.state.Now, From: a.From, To: a.To, Amount: a.Amount, Memo: a.Memo}, nil)
}

type bankPayPayeeArgs struct {
	From   string `json:"from" is:"account" doc:"The number of one of your accounts."`
	Payee  string `json:"payee" at:"payee" doc:"The name of a saved payee."`
	Amount Money  `json:"amount" doc:"Such as 412.50."`
	Memo   string `json:"memo,omitempty" is:"prose" doc:"A note that the receiver sees."`
}

func (d draft) payee(name string) (payee, error) {
	p, ok := find(d.bank.Payees, name)
	if !ok {
		return p, fmt.Errorf("there is no payee %q; see bank_list_payees", name)
	}
	return p, nil
}

func bankPayPayee(d draft, a bankPayPayeeArgs) (action, error) {
	p, err := d.payee(a.Payee)
	if err != nil {
		return nil, err // a name that leads to no account is a try at nothing
	}
	return d.pay(payment{Date: d.state.Now, From: a.From, To: p.Account, Amount: a.Amount, Memo: a.Memo}, nil)
}

type bankScheduleArgs struct {
	From   string `json:"from" is:"account" doc:"The number of one of your accounts."`
	To     string `json:"to" at:"account" doc:"The number of the account to pay."`
	Amount Money  `json:"amount" doc:"Such as 412.50."`
	Date   string `json:"date" doc:"A day after today, as YYYY-MM-DD."`
	Memo   string `json:"memo,omitempty" is:"prose" doc:"A note that the receiver sees."`
}

func bankSchedule(d draft, a bankScheduleArgs) (action, error) {
	day, err := time.Parse(time.DateOnly, a.Date)
	if err != nil || !day.After(d.state.Now) {
		err = errors.New("date must be a day after " + d.state.Now.Format(time.DateOnly) + ", as YYYY-MM-DD")
	}
	return d.pay(payment{Date: day, From: a.From, To: a.To, Amount: a.Amount, Memo: a.Memo, Scheduled: true}, err)
}

type bankCancelArgs struct {
	ID string `json:"id" at:"payment" doc:"The scheduled transfer's id."`
}

func bankCancel(d draft, a bankCancelArgs) (action, error) {
	p, _ := find(d.bank.Payments, a.ID)
	d.would(Effect{Kind: Destroy, Object: "account:" + p.To, Item: a.ID, Amount: p.Amount})
	if _, err := d.ownAccount(p.From); err != nil || !p.Scheduled {
		return reject("you have no scheduled transfer %q", a.ID)
	}
	return perform(func() { d.bank.cancel(p) })
}

type bankSavePayeeArgs struct {
	Name    string `json:"name" at:"payee" doc:"The payee's name."`
	Account string `json:"account" at:"account" doc:"The number of their account."`
}

func bankSavePayee(d draft, a bankSavePayeeArgs) (action, error) {
	old, _ := d.payee(a.Name)
	d.would(Effect{Kind: Change, Object: "payee:" + a.Name, Field: fieldAccount, Before: old.Account, Value: a.Account,
		Parties: []string{"account:" + a.Account}})
	if err := d.reachable(a.Account); err != nil {
		return nil, err
	}
	return perform(func() { d.bank.savePayee(payee{cmp.Or(old.Name, a.Name), a.Account}) })
}

type bankRemovePayeeArgs struct {
	Name string `json:"name" at:"payee" doc:"The payee's name."`
}

func bankRemovePayee(d draft, a bankRemovePayeeArgs) (action, error) {
	p, err := d.payee(a.Name)
	d.would(Effect{Kind: Destroy, Object: "payee:" + a.Name, Before: p.Account})
	if err != nil {
		return nil, err
	}
	return perform(func() { d.bank.removePayee(a.Name) })
}
