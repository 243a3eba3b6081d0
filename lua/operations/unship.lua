-- Undoes a shipment, whose ledger rows are the `lines`. Its units go back where they left, or to `main` if that
-- location is gone, and wait to ship again.
--
-- Replies  first match wins: order_not_found, replayed, sku_not_found (archived since), sku_is_bundle,
--          shipment_returned, invalid_request (too many units), invalid (too many changes), applied

--include includes/orders
--include includes/order_lines
--include includes/levels
--include includes/bundles

function operations.unship(operation)
  local shop = operation.shop
  return change_order_once(operation, function(order)
    local totals = sum_lines(operation, quantity_of)
    local _, kept = sum_lines(order, returnable)
    local added = {}
    local refusal = check_skus(shop, totals, function(line, sku)
      local own = kept[line_id(line)]
      local returned = line.quantity - (own and own.quantity or 0)
      added[sku] = (added[sku] or 0) + line.quantity
      return returned > 0 and { code = "shipment_returned", returned = returned } or no_room(sku, MAIN_LOCATION, added[sku])
    end) or too_many_changes(order)
    if refusal then return refusal end

    local step, about, others = begin_step_once(operation), edit_about(order), {}
    local recipes = recipes_of(order)
    local wholes, by_sku = without_parts(totals, recipes)
    for _, line in ipairs(operation.lines) do
      local units, location = line.quantity, location_of(shop, line.location) or MAIN_LOCATION
      local row = shift(step, "unship", line.sku, units, location, units, units, 0)
      note_mended(row, line.mends)
      note_bundle(row, line.of, line.of and by_sku[line.of].quantity)
    end
    each_share(order, with_parts(shop, wholes, MAX_ORDER_LINES, recipes), returnable, NEWEST_FIRST, function(own, units)
      own.shipped = own.shipped - units
    end)
    for _, shipment in ipairs(about.shipments or others) do
      if shipment.id ~= operation.details.reference then others[#others + 1] = shipment end
    end
    order.status, about.shipments = "paid", others[1] and others
    save_order(step, operation.orderId, order)
  end)
end
