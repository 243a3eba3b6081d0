-- Gives earmarked units to the orders that wait for them, in the order given, which is the oldest first.
--
-- Replies  queue_changed, with how many units it gave

--include includes/queues

function operations.fill(operation)
  return change_queue(operation, "fill", function(order, line, sku)
    if sku.fillsFromMs and now_ms < sku.fillsFromMs then return 0 end
    sku.fillsFromMs = nil
    return math.min(sku.earmarked or 0, order.waiting[line.sku])
  end)
end
