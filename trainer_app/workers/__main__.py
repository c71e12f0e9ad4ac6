from trainer_app.workers.working import work

if __name__ == "__main__":
    work()
