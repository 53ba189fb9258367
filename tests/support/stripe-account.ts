// What a Stripe account holds, and how it changes. Delayed payments follow these sources:
// https://docs.stripe.com/billing/subscriptions/overview, under "Payment statuses", and the
// descriptions of `subscriptions.cancel`, `refunds.create` and the Checkout Session in `stripe`.

const MONTH_SECONDS = 30 * 86_400;
const now = () => Math.floor(Date.now() / 1000);

export function stripeAccount() {
  /** Every object by its id, oldest first. */
  const objects = new Map();
  const all = (kind) => [...objects.values()].filter(({ object }) => object === kind);

  function add(object, prefix, fields) {
    const id = `${prefix}_${all(object).length + 1}`;
    objects.set(id, { id, object, created: now(), ...fields });
    return objects.get(id);
  }
  const emit = (type, object) =>
    add("event", "evt", { type, data: { object: structuredClone(object) } });

  const latestInvoice = (id) => objects.get(objects.get(id).latest_invoice);
  const paymentFor = (invoice) =>
    all("invoice_payment").find((each) => each.invoice === invoice.id);
  const intentFor = (invoice) => objects.get(paymentFor(invoice).payment.payment_intent);
  const sessionFor = (invoice) =>
    all("checkout.session").find((each) => each.invoice === invoice.id);

  function change(id, fields) {
    const subscription = Object.assign(objects.get(id), fields);
    const event = fields.status === "canceled" ? "deleted" : "updated";
    emit(`customer.subscription.${event}`, subscription);
    return subscription;
  }

  /** Starts a period with a draft invoice, as Stripe does an hour before it charges. */
  function startPeriod(id) {
    const subscription = objects.get(id);
    const [item] = subscription.items.data;
    item.current_period_end += MONTH_SECONDS;
    const invoice = add("invoice", "in", {
      status: "draft",
      parent: { subscription_details: { subscription: id } },
      status_transitions: { paid_at: null },
    });
    change(id, { latest_invoice: invoice.id });
  }

  /** Starts a period and its payment. The invoice is open and the payment is processing. */
  function charge(id) {
    if (latestInvoice(id)?.status !== "draft") startPeriod(id);
    const invoice = Object.assign(latestInvoice(id), { status: "open" });
    const intent = add("payment_intent", "pi", { status: "processing", last_payment_error: null });
    const payment = { type: "payment_intent", payment_intent: intent.id };
    add("invoice_payment", "inpay", { invoice: invoice.id, status: "open", payment });
    return invoice;
  }

  function succeed(id) {
    const invoice = latestInvoice(id);
    Object.assign(intentFor(invoice), { status: "succeeded", last_payment_error: null });
    paymentFor(invoice).status = "paid";
    Object.assign(invoice, { status: "paid", status_transitions: { paid_at: now() } });
    emit("invoice.paid", invoice);
    if (objects.get(id).status === "past_due") change(id, { status: "active" });
    const session = sessionFor(invoice);
    if (session?.status === "complete") {
      session.payment_status = "paid";
      emit("checkout.session.async_payment_succeeded", session);
    }
  }

  /** The latest payment is refused. So far, neither the invoice nor the subscription shows it. */
  function refuse(id) {
    const invoice = latestInvoice(id);
    const last_payment_error = { code: "insufficient_funds" };
    Object.assign(intentFor(invoice), { status: "requires_payment_method", last_payment_error });
    emit("invoice.payment_failed", invoice);
    return invoice;
  }

  return {
    objects,
    all,
    add,
    change,
    startPeriod,
    charge,
    succeed,
    refuse,
    cancel: (id) => change(id, { status: "canceled", ended_at: now() }),

    /** A buyer finishes a Checkout Session. A debit makes the subscription active before it clears. */
    complete(session, { email, method }) {
      const customer = add("customer", "cus", { email }).id;
      const { id } = add("subscription", "sub", {
        status: "active",
        customer,
        metadata: { product: session.form["subscription_data[metadata][product]"] },
        cancel_at: null,
        ended_at: null,
        pause_collection: null,
        items: { data: [{ current_period_end: now() }] },
      });
      emit("customer.subscription.created", objects.get(id));
      const invoice = charge(id).id;
      if (method === "card") succeed(id);
      const payment_status = method === "card" ? "paid" : "unpaid";
      const bought = { customer, subscription: id, invoice, payment_status };
      Object.assign(session, { status: "complete", url: null, ...bought });
      emit("checkout.session.completed", session);
      return id;
    },

    /** The invoice is voided, the subscription stays active, and the session stays unpaid for good. */
    failDebit(id) {
      const invoice = refuse(id);
      intentFor(invoice).status = "canceled";
      paymentFor(invoice).status = "canceled";
      invoice.status = "void";
      emit("invoice.voided", invoice);
      const session = sessionFor(invoice);
      if (session) emit("checkout.session.async_payment_failed", session);
    },

    /** A renewal by card fails: the invoice stays open for retries, and the subscription is past due. */
    declineRenewal(id) {
      charge(id);
      refuse(id);
      change(id, { status: "past_due" });
    },

    /** Stripe tries the latest invoice again, by debit. */
    retry(id) {
      const processing = { status: "processing", last_payment_error: null };
      Object.assign(intentFor(latestInvoice(id)), processing);
    },

    changeEmail(id, email) {
      emit("customer.updated", Object.assign(objects.get(objects.get(id).customer), { email }));
    },
  };
}
