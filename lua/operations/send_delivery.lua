-- Opens a purchase order, or sends a transfer, whose units leave their source now.
--
-- Replies  first match wins: id_reused, replayed, location_not_found, sku_not_found, location_short, below_pending,
--          invalid_request (too many units), applied

--include includes/deliveries
--include includes/levels

function operations.send_delivery(operation)
  local shop, delivery, earlier = operation.shop, operation.delivery, find_delivery(operation)
  if earlier and earlier.fingerprint ~= delivery.fingerprint then return { code = "id_reused" } end
  if earlier then return delivery_reply("replayed", shop, earlier) end
  local from = delivery.from and location_of(shop, delivery.from)
  local totals = sum_lines(delivery, quantity_of)
  local refusal = unknown_location(shop, delivery.to)
    or unknown_location(shop, delivery.from)
    or check_skus(shop, totals, function(line, sku)
      local incoming = sku.incoming or 0
      return from and (location_short(sku, from, line.quantity) or from.sells and below_pending(sku, sku.actual - line.quantity))
        or overflow(incoming, incoming + line.quantity)
    end)
  if refusal then return refusal end

  local step = begin_step(operation)
  for _, line in ipairs(delivery.lines) do
    local row = from and add_units(step, "send", line.sku, line.quantity, from, -line.quantity)
      or move(step, "expect", line.sku, line.quantity, 0, 0, 0)
    change_incoming(step, row, line.sku, line.quantity)
  end
  count_ends_as_used(shop, delivery, 1)
  delivery.createdAtMs = now_ms
  save_delivery(step, operation.deliveryId, delivery, true, { type = "delivery.sent" })
  return delivery_reply("applied", shop, delivery)
end
