-- Holds stock for every line of a new order, or for none. With `preorder`, what is not there may wait. An order that
-- arrives paid is then paid in the same call.
--
-- Replies  first match wins: order_cancelled, id_reused, replayed, too_many_rows (with its bundles' parts),
--          sku_not_found, sku_in_sale (a bundle's part), not_found (the sale), invalid (no line in the sale, or no
--          buyer), sale_ended, sale_paused, sale_not_started, sale_sold_out, buyer_limit, insufficient_stock, applied

--include includes/holds
--include includes/sale_rules

-- These go to the buyer without waiting for MySQL. The id is known to be new by then.
local FINAL = {
  insufficient_stock = true, sale_ended = true, sale_not_started = true, sale_paused = true, sale_sold_out = true,
  buyer_limit = true, sku_in_sale = true,
}

function operations.reserve(operation)
  local shop, order = operation.shop, find_order(operation)
  if order then
    if order.fingerprint == "" then return { code = "order_cancelled" } end
    if order.fingerprint ~= operation.fingerprint then return { code = "id_reused" } end
    return order_reply("replayed", shop, order)
  end

  order = new_order(operation)
  local lines, refusal = lines_of_new(operation, order)
  if refusal then
    refusal.final = FINAL[refusal.code]
    return refusal
  end
  -- While MySQL is away no order could be answered, so none may take stock from those that will be.
  if operation.awaitsMysql and not operation.stored then
    return { code = "look_up", fields = { shop .. ":order:" .. operation.orderId } }
  end

  local step = begin_step(operation)
  for index, line in ipairs(lines) do order.lines[index] = new_line(line, line.quantity) end
  hold_lines(step, order, lines)
  join_sales(step, order)
  order.expires_at_ms = now_ms + operation.holdMs
  save_order(step, operation.orderId, order)
  if operation.paid then mark_paid(begin_step(operation), operation.orderId, order) end
  return order_reply("applied", shop, order)
end
