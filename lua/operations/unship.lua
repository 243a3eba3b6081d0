-- Undoes a shipment, whose ledger rows are the `lines`. Its units go back where they left, or to `main` if that
-- location is gone, and wait to ship again.
--
-- Replies  first match wins: order_not_found, replayed, sku_not_found (archived since), shipment_returned,
--          invalid_request (too many units), invalid (too many changes), applied

--include includes/orders
--include includes/order_lines
--include includes/levels

function operations.unship(operation)
  local shop = operation.shop
  return change_order_once(operation, function(order)
    local totals = sum_lines(operation, quantity_of)
    local _, kept = sum_lines(order, returnable)
    local refusal = check_skus(shop, totals, function(line, sku)
      local returned = line.quantity - (kept[line.sku] and kept[line.sku].quantity or 0)
      return returned > 0 and { code = "shipment_returned", returned = returned } or no_room(sku, MAIN_LOCATION, line.quantity)
    end) or too_many_changes(order)
    if refusal then return refusal end

    local step, about, others = begin_step_once(operation), edit_about(order), {}
    for _, line in ipairs(operation.lines) do
      local units, location = line.quantity, location_of(shop, line.location) or MAIN_LOCATION
      note_mended(shift(step, "unship", line.sku, units, location, units, units, 0), line.mends)
    end
    each_share(order, totals, returnable, NEWEST_FIRST, function(own, units) own.shipped = own.shipped - units end)
    for _, shipment in ipairs(about.shipments or others) do
      if shipment.id ~= operation.details.reference then others[#others + 1] = shipment end
    end
    order.status, about.shipments = "paid", others[1] and others
    save_order(step, operation.orderId, order)
  end)
end
